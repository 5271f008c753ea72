"""Listings, which people write in, and charts, which they read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, zip_longest

from rulesets.engine.layout import Changing, Chart, Column, Listing, Ticks, Value
from sheets.pdf.pages.boxes import Box, shares
from sheets.pdf.pages.outlines import Rect
from sheets.pdf.pages.pen import BODY, LABEL, RULED, Pen
from sheets.pdf.pages.strips import Pile, Strip
from sheets.pdf.text import Line, Style, height_of, wrap

WRITING_ROW = 16
HEAD_HEIGHT = 11
PADDING = 3
TICK, TICK_PITCH = 8, 10
LISTING_TEXT = replace(BODY, size=8.5, leading=1.2)
CHART_TEXT = replace(BODY, size=8, leading=1.2)


class _Grid:
    def __init__(self, pen: Pen, columns: Sequence[Column], width: float, style: Style) -> None:
        self.pen, self.columns, self.style = pen, columns, style
        self.widths = shares(width, [column.weight for column in columns])

    def cells(self, row: Rect) -> list[Rect]:
        lefts = accumulate(self.widths, initial=row.x)
        return [
            Rect(left + PADDING, row.y, max(width - 2 * PADDING, 1), row.height)
            for left, width in zip(lefts, self.widths, strict=False)
        ]

    def head(self, block: Listing | Chart) -> Strip | None:
        def draw(rect: Rect) -> None:
            for column, cell in zip(self.columns, self.cells(rect), strict=True):
                self.pen.text(column.label.upper(), LABEL.sized(6), cell, column.align)
            self.pen.rule(rect.x, rect.y, rect.width, self.pen.accent, 0.6)

        labelled = any(column.label for column in self.columns)
        return Strip(HEAD_HEIGHT, draw, lambda: block) if labelled else None

    def row(self, values: Sequence[Value | Ticks], blank: bool = False) -> "_Row":
        cells: list[Ticks | list[Line]] = []
        texts = []
        for column, width, value in zip_longest(self.columns, self.widths, values):
            if column is None:
                raise ValueError(f"The row {values!r} has more cells than there are columns.")
            if blank and column.ticks:
                value = Ticks(column.ticks)
            texts.append("" if isinstance(value, Ticks) else self.pen.shown(value))
            style = replace(self.style, bold=column.bold)
            room = max(width - 2 * PADDING, 1)
            cells.append(value if isinstance(value, Ticks) else wrap(texts[-1], style, room))
        return _Row(self, cells, texts)


class _Row:
    def __init__(self, grid: _Grid, cells: list[Ticks | list[Line]], texts: list[str]) -> None:
        self.grid, self.cells, self.texts = grid, cells, texts
        self.height = max(
            -(-cell.total // _ticks_across(width - 2 * PADDING)) * TICK_PITCH
            if isinstance(cell, Ticks)
            else height_of(cell)
            for cell, width in zip(cells, grid.widths, strict=True)
        )

    def draw(self, rect: Rect, fillable: bool) -> None:
        pen = self.grid.pen
        places = self.grid.cells(rect)
        for column, place, cell, text in zip(
            self.grid.columns, places, self.cells, self.texts, strict=True
        ):
            if isinstance(cell, Ticks):
                _draw_ticks(pen, column, cell, place)
                continue
            top = place.centre[1] + height_of(cell) / 2
            draw = partial(pen.document.draw_lines, cell, place.x, top, place.width, column.align)
            if fillable and pen.form:
                pen.form.add_text(column.label, text, place, draw, column.align, len(cell) > 1)
            else:
                draw()


def _ticks_across(width: float) -> int:
    return max(int((width + TICK_PITCH - TICK) / TICK_PITCH), 1)


def _draw_ticks(pen: Pen, column: Column, ticks: Ticks, cell: Rect) -> None:
    across = _ticks_across(cell.width)
    spare = cell.width - (min(ticks.total, across) - 1) * TICK_PITCH - TICK
    left = cell.x + spare * {"start": 0, "center": 0.5, "right": 1}[column.align]
    top = cell.centre[1] + ((ticks.total - 1) // across * TICK_PITCH + TICK) / 2
    for index in range(ticks.total):
        down, along = divmod(index, across)
        box = Rect.below(left + along * TICK_PITCH, top - down * TICK_PITCH, TICK, TICK)
        pen.tick(column.label, index < ticks.marked, box, changes=ticks.changes)


def _passes(row: Sequence[Value | Ticks]) -> bool:
    """Whether the whole row comes and goes in play, as an injury does."""
    written = [cell for cell in row if cell not in (None, "") and not isinstance(cell, Ticks)]
    return bool(written) and all(isinstance(cell, Changing) for cell in written)


def listing_box(pen: Pen, block: Listing, width: float) -> Box:
    if pen.options.pencil:
        block = replace(block, rows=[row for row in block.rows if not _passes(row)])
    grid = _Grid(pen, block.columns, width, LISTING_TEXT)

    def strip(row: _Row, index: int) -> Strip:
        def draw(rect: Rect) -> None:
            pen.rule(rect.x, rect.y, rect.width)
            for cell in grid.cells(rect)[1:]:
                pen.paint([(cell.x - PADDING, rect.y), (cell.x - PADDING, rect.y + 3)], RULED)
            row.draw(rect, fillable=True)

        height = max(row.height + 4, WRITING_ROW)
        return Strip(height, draw, lambda: replace(block, rows=block.rows[index:]))

    filler = strip(grid.row([], blank=True), len(block.rows))
    pile = Pile(pen, block, width, grid.head(block), filler, block.min_rows, block.grow)
    return pile.of(strip(grid.row(values), index) for index, values in enumerate(block.rows))


def chart_box(pen: Pen, block: Chart, width: float) -> Box:
    grid = _Grid(pen, block.columns, width, CHART_TEXT)

    def draw(row: _Row, shaded: bool, rect: Rect) -> None:
        if shaded:
            pen.paint(rect.corners, fill=pen.wash)
        row.draw(rect, fillable=False)

    def strips() -> Iterator[Strip]:
        for index, values in enumerate(block.rows):
            row = grid.row(values)
            rest = partial(replace, block, rows=block.rows[index:])
            yield Strip(row.height + 3.5, partial(draw, row, index % 2 == 1), rest)

    return Pile(pen, block, width, grid.head(block)).of(strips())
