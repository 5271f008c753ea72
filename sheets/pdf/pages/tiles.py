"""Small cards on a page, and squared paper."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rulesets.engine.layout import Block, MapGrid, Tile, Tiles
from sheets.pdf.colors import tint
from sheets.pdf.document import MM
from sheets.pdf.pages.boxes import SLACK, Box, shares
from sheets.pdf.pages.motifs import motif_of
from sheets.pdf.pages.outlines import Rect
from sheets.pdf.pages.pen import BODY, LABEL, SMALL, Pen
from sheets.pdf.pages.strips import Pile, Strip
from sheets.pdf.text import Line, height_of, one_line, wrap

GAP, PADDING = 6, 6
HEAD, FOOT = 22, 14
TEXT = BODY.sized(9)


def tiles_box(pen: Pen, block: Tiles, width: float) -> Box:
    tile_width = shares(width, [1] * block.per_row, GAP)[0]

    def draw(row: Sequence[Tile], texts: list[list[Line]], rect: Rect) -> None:
        for index, (tile, lines) in enumerate(zip(row, texts, strict=True)):
            x = rect.x + index * (tile_width + GAP)
            _draw_tile(pen, tile, lines, Rect(x, rect.y + GAP / 2, tile_width, rect.height - GAP))

    def strips() -> Iterator[Strip]:
        for start in range(0, len(block.tiles), block.per_row):
            row = block.tiles[start : start + block.per_row]
            texts = [wrap(tile.text, TEXT, tile_width - 2 * PADDING) for tile in row]
            foot = FOOT if any(tile.footer or tile.tick for tile in row) else 0
            height = max(HEAD + 8 + max(map(height_of, texts)) + foot, block.min_height * MM)
            rest = partial(replace, block, tiles=block.tiles[start:])
            yield Strip(height + GAP, partial(draw, row, texts), rest)

    return Pile(pen, block, width).of(strips())


def _draw_tile(pen: Pen, tile: Tile, lines: list[Line], rect: Rect) -> None:
    motif = motif_of(pen)
    with pen.clipped(motif.outline(rect)):
        pen.paint(Rect.below(rect.x, rect.top, rect.width, HEAD).corners, fill=pen.wash)
    pen.paint(motif.outline(rect), pen.accent)
    left, width = rect.x + PADDING, rect.width - 2 * PADDING
    indent = 17 if tile.icon else 0
    if tile.icon:
        pen.document.draw_icon(tile.icon, left, rect.top - HEAD / 2 - 6.5, 13, pen.accent)
    title = Rect.below(left + indent, rect.top - 3, width - indent, HEAD - 6)
    pen.value("Title", tile.title, motif.display.sized(10.5), title)

    foot = Rect(left, rect.y + 2, width, FOOT if tile.footer or tile.tick else 0)
    body = Rect(left, foot.top, width, rect.top - HEAD - 4 - foot.top)
    draw = partial(pen.document.draw_lines, lines, left, body.top, width)
    if pen.form:
        pen.form.add_text(f"{tile.title} text", tile.text, body, draw, multiline=True)
    else:
        draw()
    if tile.tick:
        label = one_line(tile.tick.upper(), LABEL.sized(6), width / 2)
        box = Rect.around(foot.right - 4, foot.centre[1], 8, 8)
        pen.tick(f"{tile.title} {tile.tick}", tile.ticked, box)
        pen.document.draw_line(label, box.x - 3, box.y + 2, align="right")
        foot = foot._replace(width=width - label.width - 15)
    pen.text(tile.footer, replace(SMALL, italic=True), foot)


def map_box(pen: Pen, block: MapGrid, width: float) -> Box:
    cell = block.cell * MM
    across = int(width / cell + SLACK)

    def draw(x: float, top: float, height: float) -> list[Block]:
        down = int(height / cell + SLACK)
        grid = Rect.around(x + width / 2, top - height / 2, across * cell, down * cell)
        line = tint(pen.accent, 0.4)
        for index in range(1, across):
            at = grid.x + index * cell
            pen.paint([(at, grid.y), (at, grid.top)], line, weight=0.3)
        for index in range(1, down):
            pen.rule(grid.x, grid.y + index * cell, grid.width, line, 0.3)
        pen.paint(grid.corners, pen.accent)
        return []

    height = block.min_rows * cell
    return Box(block, min(height, 200), height, height, block.grow, draw)
