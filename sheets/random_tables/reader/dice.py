"""Which dice a table is rolled with."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from rulesets.engine.notation import DiceError, parse
from rulesets.engine.notation.prose import find_dice
from rulesets.engine.notation.tree import groups_in
from rulesets.engine.odds import distribution
from sheets.random_tables.reader.problems import Unreadable, gettext_noop

MAX_TOTALS = 10_000
MAX_DICE = 10
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_DIGITS = re.compile(r"d(([468])\2\2?)")


class TableDice(NamedTuple):
    name: str
    expression: str
    chances: Mapping[int, Fraction]  # of each total, from low to high

    @property
    def low(self) -> int:
        return next(iter(self.chances))

    @property
    def high(self) -> int:
        return max(self.chances)


def even(sides: int, low: int = 1) -> TableDice:
    shift = f"{low - 1:+}" if low != 1 else ""
    chances = dict.fromkeys(range(low, low + sides), Fraction(1, sides))
    if sides == 66:  # a d66 is two d6, read as digits
        return TableDice(f"{low}–{low + 65}", f"d6*11-11+d11{shift}", chances)
    return TableDice(f"d{sides}{shift}", f"d{sides}{shift}", chances)


def _as_digits(sides: int, places: int) -> TableDice:
    faces = product(range(1, sides + 1), repeat=places)
    totals = [int("".join(map(str, digits))) for digits in faces]
    terms = [f"d{sides}*{10**place}" for place in range(places - 1, 0, -1)] + [f"d{sides}"]
    chances = dict.fromkeys(totals, Fraction(1, len(totals)))
    return TableDice("d" + str(sides) * places, "+".join(terms), chances)


def names_in(words: str) -> list[str]:
    """The dice that a heading names, each as often as it does."""
    return [found.expression for found in islice(find_dice(words), MAX_DICE)]


def named(name: str, line: int) -> TableDice:
    try:
        return _worked_out(name)
    except DiceError:
        raise Unreadable(
            gettext_noop("Line %(line)s: %(dice)s is too big a roll for a table."),
            line=line,
            dice=name,
        ) from None


@lru_cache(maxsize=16)
def _worked_out(name: str) -> TableDice:
    if digits := _DIGITS.fullmatch(name):
        return _as_digits(int(digits[2]), len(digits[1]))
    groups = list(groups_in(parse(name).tree))
    faces = sum(group.count * len(group.faces) for group in groups)
    if sum(group.count for group in groups) > MAX_DICE or faces > MAX_TOTALS:
        raise DiceError
    if len(chances := distribution(name)) > MAX_TOTALS:
        raise DiceError
    return TableDice(name, name, chances)


def usual_for(low: int, high: int) -> TableDice | None:
    """The dice that books mean by rows from `low` to `high`, if there is such a custom."""
    if low in (0, 1) and low <= high < low + MAX_TOTALS:
        return even(high - low + 1, low)
    if (low, high) in ((11, 66), (111, 666)):
        return _worked_out(f"d{high}")
    if 2 <= low <= 4 and high % low == 0 and high // low in USUAL_SIDES:
        return _worked_out(f"{low}d{high // low}")
    return None
