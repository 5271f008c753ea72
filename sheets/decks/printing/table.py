"""A card's table of stats, in one column or two."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from rulesets.engine.cards import Stat
from sheets.decks.printing import shapes
from sheets.decks.printing.dice import dice_in, draw_die
from sheets.decks.printing.palette import INK, PENCIL, Palette
from sheets.decks.printing.rows import LEADING, Row, words
from sheets.pdf.document import Document
from sheets.pdf.text import Line, Span, Style, height_of, one_line, wrap

_GUTTER = 6
_DIE = 1.58  # as a multiple of the text's size
_MOST_IN_ONE_COLUMN = 7
_SMALLEST = 6
_EMS_IN_TWO_COLUMNS = 21


class _Cell(NamedTuple):
    label: list[Line]
    value: Line
    dice: tuple[int, ...]
    width: float


@dataclass(slots=True)
class _TableRow:
    cells: list[_Cell]
    size: float

    @property
    def height(self) -> float:
        return max(self.size * 1.9, *(height_of(cell.label) + 2 for cell in self.cells))

    def draw(self, document: Document, x: float, top: float, width: float, ink: Palette) -> None:
        middle, bottom, die = top - self.height / 2, top - self.height, _DIE * self.size
        for label, value, dice, width in self.cells:
            rule = shapes.line(x, bottom, x + width, bottom)
            document.canvas.addLiteral(shapes.paint(rule, stroke=PENCIL, width=0.25))
            document.draw_lines(label, x, middle + height_of(label) / 2, width, "left")
            for place, sides in enumerate(dice, -len(dice)):
                draw_die(document, sides, x + width + (place + 0.5) * die, middle, die, ink)
            if not dice:
                document.draw_line(value, x, middle - 0.34 * self.size, width, "right")
            x += width + _GUTTER


def table_rows(stats: Sequence[Stat], size: float, width: float) -> list[Row]:
    if not stats:
        return []
    if len(stats) > _MOST_IN_ONE_COLUMN:
        half = -(-len(stats) // 2)
        # Starting from the width gives the long tables of a deck one size.
        narrow = min(size, width / _EMS_IN_TWO_COLUMNS)
        for trial in (narrow, narrow - 0.5, _SMALLEST):
            if trial >= _SMALLEST and (rows := _table([stats[:half], stats[half:]], trial, width)):
                return rows
    if rows := _table([stats], size, width):
        return rows
    # Values too long for a table read better as sentences.
    style = Style(size, color=INK, leading=LEADING)
    sentences = ([Span(f"{stat.label}: ", bold=True), Span(stat.value)] for stat in stats)
    return [row for sentence in sentences for row in words(sentence, style, width)]


def _table(columns: list[Sequence[Stat]], size: float, width: float) -> list[Row]:
    """Empty if it does not fit. Each column gets what it needs and a share of the rest."""
    style = Style(size, color=INK, leading=0.98)
    needs = [max(_least_width(stat, style) for stat in column) for column in columns]
    spare = (width - _GUTTER * (len(columns) - 1) - sum(needs)) / len(columns)
    if spare < 0:
        return []
    cells = [
        [_cell(stat, style, need + spare) for stat in column]
        for column, need in zip(columns, needs, strict=True)
    ]
    if any(cell.label[2:] for column in cells for cell in column):
        return []
    return [_TableRow([cell for cell in row if cell], size) for row in zip_longest(*cells)]


def _value(stat: Stat, size: float) -> tuple[Line, tuple[int, ...], float]:
    dice, line = dice_in(stat.value), one_line(stat.value, Style(size, bold=True, color=INK))
    return line, dice, len(dice) * _DIE * size + 1 if dice else line.width + 3


def _least_width(stat: Stat, style: Style) -> float:
    longest = max(one_line(word, style).width for word in stat.label.split() or [""])
    return longest + _value(stat, style.size)[2]


def _cell(stat: Stat, style: Style, width: float) -> _Cell:
    value, dice, taken = _value(stat, style.size)
    return _Cell(wrap(stat.label, style, width - taken), value, dice, width)
