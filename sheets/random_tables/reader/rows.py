"""A table as it was read."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rulesets.engine import percent
from sheets.random_tables.reader.dice import TableDice

MAX_ROWS = 1000
MAX_ROW_LENGTH = 1000


class Row(NamedTuple):
    totals: tuple[Sequence[int], ...]  # that pick it: for each throw, in order
    span: str  # the same, as shown
    chance: Fraction
    text: str
    markup: str  # the same words, with the Markdown that they had
    line: int

    @property
    def low(self) -> int:
        return self.totals[0][0]

    @property
    def high(self) -> int:
        return self.totals[0][-1]

    @property
    def percent(self) -> str:
        return percent(self.chance, places=2)


class Rows(NamedTuple):
    throws: tuple[TableDice, ...]  # a grid has two: for the row, then for the column
    rows: list[Row]
    heading: str  # the lines above the rows

    @property
    def dice(self) -> str:
        return " / ".join(throw.name for throw in self.throws)

    def at(self, *totals: int) -> Row:
        return next(
            row
            for row in self.rows
            if all(total in picks for total, picks in zip(totals, row.totals, strict=True))
        )
