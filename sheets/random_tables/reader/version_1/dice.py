"""Which dice a table is rolled with."""

import re
from collections.abc import Sequence
from typing import NamedTuple

USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_TERM = r"([1-9]?)[dw]([1-9][0-9]{0,3}|%)"
_NAMED = re.compile(rf"(?<!\w){_TERM}(?: ?\+ ?{_TERM})?(?!\w)", re.IGNORECASE)


class TableDice(NamedTuple):
    name: str
    expression: str
    totals: Sequence[int]


D66 = TableDice(
    "d66", "d6*10+d6", [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]
)


def _summed(*groups: tuple[int, int]) -> TableDice:
    name = "+".join(f"{count if count > 1 else ''}d{sides}" for count, sides in groups)
    low, high = sum(count for count, _ in groups), sum(count * sides for count, sides in groups)
    return TableDice(name, name, range(low, high + 1))


def named_in(heading: str) -> TableDice | None:
    """The dice of a heading such as "2d6 Weather"."""
    if (found := _NAMED.search(heading)) is None:
        return None
    terms = [term for term in (found.group(1, 2), found.group(3, 4)) if term[1]]
    dice = _summed(*((int(n or 1), 100 if sides == "%" else int(sides)) for n, sides in terms))
    return D66 if dice.name == D66.name else dice


def spanning(low: int, high: int) -> TableDice:
    """2 to 12 is 2d6, with its likely middle. A span that no usual dice have is even."""
    if (low, high) == (11, 66):
        return D66
    if 2 <= low <= 4 and high % low == 0 and high // low in USUAL_SIDES:
        return _summed((low, high // low))
    name = f"d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else "")
    return TableDice(name, name, range(low, high + 1))
