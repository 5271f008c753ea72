"""A card's table of stats, in one column or two."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulesets.engine.cards import Stat
from sheets.printing.cards import shapes
from sheets.printing.cards.dice import dice_in, draw_die
from sheets.printing.cards.palette import INK, PENCIL, Palette
from sheets.printing.cards.rows import LEADING, Row, words
from sheets.printing.document import Document
from sheets.printing.text import Line, Span, Style, height_of, one_line, wrap

_GUTTER = 6
_DIE = 1.6  # as a multiple of the text's size
_MOST_IN_ONE_COLUMN = 7


class _Cell(NamedTuple):
    label: list[Line]
    value: Line
    dice: tuple[int, ...]


@dataclass(slots=True)
class _TableRow:
    cells: list[_Cell]
    columns: int
    size: float
    height: float

    def draw(self, document: Document, x: float, top: float, width: float, ink: Palette) -> None:
        width = _column_width(width, self.columns)
        middle, bottom, die = top - self.height / 2, top - self.height, _DIE * self.size
        for cell in self.cells:
            rule = shapes.line(x, bottom, x + width, bottom)
            document.canvas.addLiteral(shapes.paint(rule, stroke=PENCIL, width=0.25))
            document.draw_lines(cell.label, x, middle + height_of(cell.label) / 2, width, "left")
            for place, sides in enumerate(cell.dice, -len(cell.dice)):
                draw_die(document, sides, x + width + (place + 0.5) * die, middle, die, ink)
            if not cell.dice:
                document.draw_line(cell.value, x, middle - 0.34 * self.size, width, "right")
            x += width + _GUTTER


def table_rows(stats: Sequence[Stat], size: float, width: float) -> list[Row]:
    for columns in (2, 1) if len(stats) > _MOST_IN_ONE_COLUMN else (1,):
        cells = [_cell(stat, size, _column_width(width, columns)) for stat in stats]
        if len(fitting := [cell for cell in cells if cell]) == len(cells):
            depth = -(-len(cells) // columns)
            return [_row(fitting[start::depth], columns, size) for start in range(depth)]
    # Values too long for a table read better as sentences.
    style = Style(size, color=INK, leading=LEADING)
    sentences = ([Span(f"{stat.label}: ", bold=True), Span(stat.value)] for stat in stats)
    return [row for sentence in sentences for row in words(sentence, style, width)]


def _column_width(width: float, columns: int) -> float:
    return (width - _GUTTER * (columns - 1)) / columns


def _cell(stat: Stat, size: float, width: float) -> _Cell | None:
    style = Style(size, color=INK, leading=0.98)
    dice, value = dice_in(stat.value), one_line(stat.value, Style(size, bold=True, color=INK))
    room = width - (len(dice) * _DIE * size if dice else value.width + 2) - 1
    if room < max(one_line(word, style).width for word in stat.label.split() or [""]):
        return None
    label = wrap(stat.label, style, room)
    return _Cell(label, value, dice) if len(label) <= 2 else None


def _row(cells: list[_Cell], columns: int, size: float) -> Row:
    height = max(size * 1.85, *(height_of(cell.label) + 2 for cell in cells))
    return _TableRow(cells, columns, size, height)
