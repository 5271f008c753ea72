"""Books set rows 1 to 10 beside 11 to 20. This puts them under each other."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sheets.random_tables.reader.fitting import Entry
from sheets.random_tables.reader.headings import Heading, is_only_dice
from sheets.random_tables.reader.lines import Line
from sheets.random_tables.reader.numbers import Numbers, numbers_at_start, only_numbers
from sheets.random_tables.reader.problems import Unreadable, gettext_noop

MAX_COLUMNS = 10
_INNER_NUMBER = re.compile(r"(?<= )\d")


def stacked_cells(header: Line | None, body: Sequence[Line]) -> list[Line]:
    """For cells. A further column of numbers starts where the header or the count says so."""
    width = max(len(line.cells) for line in body)
    starts = [0]
    for column in range(1, min(width - 1, 5 * MAX_COLUMNS)):
        headed = header is not None and is_only_dice(header.cell(column))
        if headed or (column > starts[-1] + 1 and _counts_on(body, starts[-1], column)):
            starts.append(column)
    if len(starts) == 1:
        return list(body)
    blocks = [range(start, stop) for start, stop in pairwise([*starts, width])]
    return [part for block in blocks for line in body if (part := line.only(block)).text]


def _counts_on(body: Sequence[Line], earlier: int, column: int) -> bool:
    before = [numbers for line in body if (numbers := only_numbers(line.cell(earlier)))]
    first = only_numbers(body[0].cell(column))
    if not before or first is None or not body[0].cell(column + 1):
        return False
    if not all(only_numbers(cell) for line in body if (cell := line.cell(column))):
        return False
    in_one_run = all(a.high + 1 == b.low for a, b in pairwise(before))
    down = first.low > before[-1].high and (first.ranged or first.low == before[-1].high + 1)
    return down or (first.low == before[0].high + 1 and not in_one_run)


def stacked_words(entries: Sequence[Entry], heading: Heading) -> list[Entry]:
    """For columns that only spaces part, as in "1 Comb 11 Key"."""
    done: list[Entry] = []
    column = list(entries)
    for _ in range(MAX_COLUMNS):
        top = max(entry.numbers.high for entry in column)
        if len(column) < 2 or any(dice.high == top for dice in heading.dice):
            break
        parts = _parted(column, top + 1) or _parted(column, None)
        if not parts:
            break
        done += [left for left, _ in parts]
        column = [right for _, right in parts if right]
    return done + column


def _parted(column: list[Entry], start: int | None) -> list[tuple[Entry, Entry | None]]:
    """Nothing, unless the lines hold the next number: counting down from `start`, or across."""
    if start is None and any(a.numbers.high + 1 == b.numbers.low for a, b in pairwise(column)):
        return []
    parts: list[tuple[Entry, Entry | None]] = []
    for entry in column:
        left, right = _split(entry, entry.numbers.high + 1 if start is None else start)
        parts.append((left, right))
        if start is not None:
            start = (right.numbers.high if right else start) + 1
    found = sum(right is not None for _, right in parts)
    if 2 * found < len(column) and not all(right for _, right in parts[:2]):
        return []
    for (left, right), (_, below) in pairwise(parts):
        if right is None and below is not None:
            raise Unreadable(
                gettext_noop("Line %(line)s lacks the next number in its second column."),
                line=left.line,
            )
    return parts


def _split(entry: Entry, wanted: int) -> tuple[Entry, Entry | None]:
    places: list[tuple[int, Numbers]] = []
    for digit in _INNER_NUMBER.finditer(entry.text):
        numbers = numbers_at_start(entry.text[digit.start() : digit.start() + 40])
        if numbers and (numbers.low or 10**numbers.zeros) == wanted:
            words = entry.text[digit.start() + numbers.end :]
            # "Lose 4 gp" holds an amount, where rows start with capitals.
            if words and (not words[0].islower() or entry.text[0].islower()):
                places.append((digit.start(), numbers))
    if not places:
        return entry, None
    if len(places) > 1:
        raise Unreadable(
            gettext_noop("Line %(line)s has %(total)s twice. Part its columns with tabs."),
            line=entry.line,
            total=wanted,
        )
    ((at, numbers),) = places
    left, right = entry.text[:at].rstrip(" ·"), entry.text[at + numbers.end :]
    if not numbers.low:
        numbers = numbers._replace(spans=((wanted, wanted),))
    return entry._replace(text=left, markup=left), Entry(numbers, right, right, entry.line)
