"""Brings a table that the first reader saved to this one, so that no odds change in silence."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from rulesets.engine.notation import DiceError, parse
from rulesets.engine.notation.prose import find_dice
from rulesets.engine.odds import distribution
from sheets.random_tables.reader import version_1
from sheets.random_tables.reader.dice import names_in
from sheets.random_tables.reader.fitting import UNUSUAL_SPAN
from sheets.random_tables.reader.lists import BULLET
from sheets.random_tables.reader.markup import words_of
from sheets.random_tables.reader.numbers import numbers_at_start
from sheets.random_tables.reader.problems import OR_AMOUNTS, Unreadable, gettext_noop
from sheets.random_tables.reader.reading import read_rows
from sheets.random_tables.reader.rows import Rows

NEEDS_CORRECTING = gettext_noop(
    "This table needs a correction before it can be rolled again. Its text is as you left it."
)
ODDS_CHANGED = gettext_noop(
    "An earlier gmtools read this table differently, so its odds have changed. Please check them."
)
DICE_CHANGED = gettext_noop(
    "An earlier gmtools rolled only part of the dice in some rows. They are now rolled whole."
)


class Upgraded(NamedTuple):
    text: str
    notice: str = ""  # for the GM, until they save the table again


def upgrade(text: str) -> Upgraded:
    before = version_1.read_rows(text)
    try:
        now = read_rows(text)
    except Unreadable as problem:
        if before is None or (spelled_out := _spelled_out(text, before, problem)) is None:
            return Upgraded(text, NEEDS_CORRECTING)
        text, now = spelled_out, read_rows(spelled_out)
    if before is None or _chances(before) != [row.chance for row in now.rows]:
        return Upgraded(text, ODDS_CHANGED)
    for earlier, row in zip(before.rows, now.rows, strict=True):
        if _rolled_before(earlier.text) != [found.expression for found in find_dice(row.text)]:
            return Upgraded(text, DICE_CHANGED)
    return Upgraded(text)


def _chances(table: version_1.Rows) -> list[Fraction]:
    try:
        chances = distribution(table.dice.expression)
    except DiceError:
        return []
    return [
        Fraction(sum(chances.get(total, 0) for total in range(row.low, row.high + 1)))
        for row in table.rows
    ]


def _rolled_before(words: str) -> list[str]:
    rolled = []
    for dice in version_1.dice_in(words):
        try:
            rolled.append(parse(dice).text)
        except DiceError:
            continue
    return rolled


def _spelled_out(text: str, before: version_1.Rows, problem: Unreadable) -> str | None:
    """The text with what the first reader rightly assumed: its die, or that numbers are amounts."""
    if names_in(before.heading):
        return None
    attempts = [f"{before.dice.name}\n{text}"] if UNUSUAL_SPAN in problem.sentences else []
    if OR_AMOUNTS in problem.sentences and _holds_amounts(before):
        starts = {row.line for row in before.rows}
        lines = [
            f"- {line}" if number in starts and not BULLET.match(line) else line
            for number, line in enumerate(text.lstrip("\ufeff").splitlines(), 1)
        ]
        attempts.append("\n".join(lines))
    for attempt in attempts:
        try:
            if _is_the_same(before, read_rows(attempt)):
                return attempt
        except Unreadable:
            continue
    return None


def _is_the_same(before: version_1.Rows, now: Rows) -> bool:
    earlier = zip((words_of(row.text) for row in before.rows), _chances(before), strict=False)
    return list(earlier) == [(row.text, row.chance) for row in now.rows]


def _holds_amounts(table: version_1.Rows) -> bool:
    """As against numbering with a slip in it, which the first reader also took for a plain list."""
    texts = [row.text for row in table.rows]
    found = [numbers for text in texts if (numbers := numbers_at_start(text))]
    steps = [b.low - a.low for a, b in pairwise(found)]
    counts_up = 2 * len(found) >= len(texts) and 2 * steps.count(1) >= max(len(steps), 1)
    laid_out = any(re.search(r" · |^[0-9.]+ ?%|^[0-9]+[-–]", text) for text in texts)
    return not (counts_up or laid_out or any(numbers.ranged for numbers in found))
