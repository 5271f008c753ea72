"""Each kind of block measured at a width, and the panels and columns that hold them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulesets.engine import layout
from rulesets.engine.layout import Block
from sheets.pdf.pages.boxes import Box, shares, side_by_side, stacked
from sheets.pdf.pages.clocks import clocks_box
from sheets.pdf.pages.motifs import motif_of
from sheets.pdf.pages.numbers import fields_box, stats_box, track_box
from sheets.pdf.pages.outlines import Rect
from sheets.pdf.pages.pen import MUTED, PAPER, SMALL, Pen
from sheets.pdf.pages.prose import rules_box, writing_box
from sheets.pdf.pages.rows import chart_box, listing_box
from sheets.pdf.pages.tiles import map_box, tiles_box

GAP = 8
PLATE = 15
PADDING = 7
CONTINUED = " (continued)"


def measure_all(
    pen: Pen, blocks: Sequence[Block], width: float, label: str = "", in_order: bool = False
) -> Box:
    """`label` is the title of the panel that they are in, and names their form fields."""
    boxes = [_measure(pen, block, width, label) for block in blocks]
    return stacked(boxes, GAP / 2 if label else GAP, in_order)


def _measure(pen: Pen, block: Block, width: float, label: str) -> Box:
    match block:
        case layout.Stats():
            return stats_box(pen, block, width, label)
        case layout.Fields():
            return fields_box(pen, block, width)
        case layout.Track():
            return track_box(pen, block, width)
        case layout.Clocks():
            return clocks_box(pen, block, width)
        case layout.Listing():
            return listing_box(pen, block, width)
        case layout.Chart():
            return chart_box(pen, block, width)
        case layout.Writing() | layout.Notes() | layout.Conditions():
            return writing_box(pen, block, width, label)
        case layout.Rules():
            return rules_box(pen, block, width)
        case layout.Tiles():
            return tiles_box(pen, block, width)
        case layout.MapGrid():
            return map_box(pen, block, width)
        case layout.Panel():
            return _panel_box(pen, block, width)
        case layout.Columns():
            widths = shares(width, block.weights or [1] * len(block.stacks), GAP + 2)
            stacks = [
                measure_all(pen, stack, share, label)
                for stack, share in zip(block.stacks, widths, strict=True)
            ]
            return side_by_side(block, stacks, widths, GAP + 2)


def walk(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, layout.Panel):
            yield from walk(block.blocks)
        elif isinstance(block, layout.Columns):
            yield from walk([inner for stack in block.stacks for inner in stack])


def _panel_box(pen: Pen, panel: layout.Panel, width: float) -> Box:
    inside = measure_all(pen, panel.blocks, width - 2 * PADDING, panel.title or "Text")
    above = PLATE + 3 if panel.title else PADDING
    around = above + PADDING - 1

    def draw(x: float, top: float, height: float) -> list[Block]:
        # The title straddles the frame's top edge.
        frame = Rect(x, top - height, width, height - (PLATE / 2 if panel.title else 0))
        motif_of(pen).frame(pen, frame)
        if panel.title:
            _draw_title(pen, panel, frame)
        rest = inside.draw(x + PADDING, top - above, height - around)
        title = panel.title and panel.title.removesuffix(CONTINUED) + CONTINUED
        return [replace(panel, title=title, blocks=rest)] if rest else []

    heights = (inside.floor + around, inside.least + around, inside.wanted + around)
    return Box(panel, *heights, inside.grows, draw)


def _draw_title(pen: Pen, panel: layout.Panel, frame: Rect) -> None:
    motif = motif_of(pen)
    tag = pen.document.fitted(panel.tag, replace(SMALL, italic=True, color=MUTED), frame.width / 2)[
        0
    ]
    icon = 13 if panel.icon else 0
    room = max(frame.width - 38 - icon - (tag.width + 12 if panel.tag else 0), 10)
    text = panel.title.upper() if motif.capitals else panel.title
    title = pen.document.fitted(text, motif.heading, room)[0]
    plate = Rect(frame.x + 10, frame.top - PLATE / 2, icon + title.width + 15, PLATE)
    color = motif.plate(pen, plate)
    if panel.icon:
        pen.document.draw_icon(panel.icon, plate.x + 7, frame.top - 4.75, 9.5, color, 2.3)
    title = title._replace(style=replace(title.style, color=color))
    pen.document.draw_line(title, plate.x + 7.5 + icon, frame.top - 0.33 * title.style.size)
    if panel.tag:
        gap = Rect(frame.right - tag.width - 16, frame.top - 4, tag.width + 6, 8)
        pen.paint(gap.corners, fill=PAPER)
        pen.document.draw_line(tag, gap.x + 3, frame.top - 2)
