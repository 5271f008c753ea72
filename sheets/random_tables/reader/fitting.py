"""Fits numbered entries to their dice: every total must pick exactly one of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

from sheets.random_tables.reader.dice import TableDice, usual_for
from sheets.random_tables.reader.headings import Heading
from sheets.random_tables.reader.numbers import Numbers
from sheets.random_tables.reader.problems import OR_AMOUNTS, Unreadable, gettext_noop
from sheets.random_tables.reader.rows import Row, Rows

NAME_THE_DICE = gettext_noop("Name the dice on a line above the rows, such as 2d6.")
UNUSUAL_SPAN = gettext_noop("Line %(line)s: no usual dice give rows from %(low)s to %(high)s.")


class Entry(NamedTuple):
    numbers: Numbers
    text: str
    markup: str
    line: int


def fitted(entries: Sequence[Entry], heading: Heading) -> Rows:
    entries = _as_meant(entries)
    for entry in entries:
        for low, high in entry.numbers.spans:
            if high < low:
                sentence = gettext_noop("Line %(line)s: %(low)s–%(high)s runs backwards.")
                raise Unreadable(sentence, line=entry.line, low=low, high=high)
    tables, problems = [], []
    for dice in heading.dice or [_unnamed_dice(entries)]:
        try:
            tables.append(Rows((dice,), _rows(entries, dice), heading.text))
        except Unreadable as problem:
            problems.append(problem)
    if len(tables) > 1:
        raise Unreadable(
            gettext_noop("The heading names both %(one)s and %(other)s. Leave only one of them."),
            one=tables[0].dice,
            other=tables[1].dice,
        )
    if tables:
        return tables[0]
    if not heading.dice and all(entry.numbers.bare for entry in entries):
        raise Unreadable(*problems[0].sentences, OR_AMOUNTS, **problems[0].values)
    raise problems[0]


def _as_meant(entries: Sequence[Entry]) -> list[Entry]:
    """Settles the numbers that can only be read beside the others."""
    all_numbers = [entry.numbers for entry in entries]
    lowest = min(numbers.low for numbers in all_numbers)
    dashes = sum(numbers.dashed for numbers in all_numbers)
    all_ones = all(numbers.spans == ((1, 1),) and numbers.marked for numbers in all_numbers)
    settled = []
    for place, entry in enumerate(entries):
        numbers = entry.numbers
        if all_ones:  # as Markdown allows
            numbers = numbers._replace(spans=((place + 1, place + 1),))
        elif numbers.dashed and dashes == 1 and numbers.low == lowest > 1:
            numbers = numbers._replace(open_below=True)
        elif numbers.zeros and numbers.high == 0 and place == len(entries) - 1 > 0:
            numbers = numbers._replace(spans=((10**numbers.zeros,) * 2,))
        settled.append(entry._replace(numbers=numbers))
    return settled


def _unnamed_dice(entries: Sequence[Entry]) -> TableDice:
    first = min(entries, key=lambda entry: entry.numbers.low)
    low, high = first.numbers.low, max(entry.numbers.high for entry in entries)
    for entry in entries:
        is_open = entry.numbers.open_above or entry.numbers.open_below
        if is_open and (low, high) not in ((2, 12), (3, 18)):
            sentence = gettext_noop("Line %(line)s is open at one end, so the dice are unknown.")
            raise Unreadable(sentence, NAME_THE_DICE, line=entry.line)
    if all(a.numbers.low > b.numbers.low and not a.numbers.ranged for a, b in pairwise(entries)):
        raise Unreadable(
            gettext_noop(
                "From line %(line)s the numbers count down. Above them, write the die if they are"
                " its faces, or “Weight” if they are weights."
            ),
            OR_AMOUNTS,
            line=entries[0].line,
        )
    if dice := usual_for(low, high):
        return dice
    raise Unreadable(
        UNUSUAL_SPAN,
        NAME_THE_DICE,
        OR_AMOUNTS,
        line=first.line,
        low=low,
        high=high,
    )


def _rows(entries: Sequence[Entry], dice: TableDice) -> list[Row]:
    possible = list(dice.chances)
    owners: dict[int, int] = {}
    rows = []
    for entry in entries:
        totals = _totals(entry, dice, possible)
        for total in totals:
            if total in owners:
                raise Unreadable(
                    gettext_noop(
                        "Lines %(line)s and %(other)s both have %(total)s. Renumber one, "
                        "or if a row has wrapped, join its lines."
                    ),
                    line=owners[total],
                    other=entry.line,
                    total=total,
                )
            owners[total] = entry.line
        chance = sum((dice.chances[total] for total in totals), Fraction(0))
        rows.append(
            Row((totals,), _span(totals, possible), chance, entry.text, entry.markup, entry.line)
        )
    for before, total in zip([None, *possible], possible, strict=False):
        if total not in owners:
            raise Unreadable(
                gettext_noop("No row has %(total)s, which %(dice)s can roll."),
                gettext_noop("Add it before line %(line)s.")
                if before is None
                else gettext_noop("Add it after line %(line)s."),
                total=total,
                dice=dice.name,
                line=owners[min(owners) if before is None else before],
            )
    return sorted(rows, key=lambda row: row.low)


def _totals(entry: Entry, dice: TableDice, possible: list[int]) -> list[int]:
    numbers, totals = entry.numbers, set[int]()
    for low, high in numbers.spans:
        if low == 0 and dice.name in ("d10", "d100"):  # their top face shows as 0
            totals.add(possible[-1])
            if not high:
                continue
            low = 1
        for end in (low, high):
            if end not in dice.chances:
                raise Unreadable(
                    gettext_noop("Line %(line)s has %(total)s, which %(dice)s cannot roll."),
                    line=entry.line,
                    total=end,
                    dice=dice.name,
                )
        start = 0 if numbers.open_below else bisect_left(possible, low)
        stop = len(possible) if numbers.open_above else bisect_right(possible, high)
        totals.update(possible[start:stop])
    return sorted(totals)


def _span(totals: list[int], possible: list[int]) -> str:
    """On a d66, 16 and 21 are neighbours."""
    places = enumerate(totals)
    runs = groupby(places, key=lambda pair: bisect_left(possible, pair[1]) - pair[0])
    spans = [[total for _, total in run] for _, run in runs]
    return ", ".join(f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]) for span in spans)
