"""Clocks, whose wedges are filled in play."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import cos, sin, tau

from rulesets.engine.layout import Clocks, Track
from sheets.pdf.colors import tint
from sheets.pdf.pages.boxes import Box
from sheets.pdf.pages.outlines import Outline, Rect
from sheets.pdf.pages.pen import INK, LABEL, PAPER, Pen
from sheets.pdf.pages.strips import Pile, Strip

RADIUS = 23
NARROWEST = 68
ABOVE = 14  # for its label
STEPS_IN_A_CIRCLE = 72


def clocks_box(pen: Pen, block: Clocks, width: float) -> Box:
    per_row = max(min(len(block.clocks), int(width / NARROWEST)), 1)
    cell = width / per_row

    def draw_row(row: Sequence[Track], rect: Rect) -> None:
        for at, clock in enumerate(row):
            left = rect.x + at * cell
            label = Rect.below(left + 2, rect.top, cell - 4, 10)
            pen.text(clock.label.upper(), replace(LABEL, size=7.5, color=INK), label, "center")
            _draw_clock(pen, clock, left + cell / 2, rect.top - ABOVE - RADIUS)

    return Pile(pen, block, width).of(
        Strip(
            ABOVE + 2 * RADIUS + 4,
            partial(draw_row, block.clocks[start : start + per_row]),
            partial(Clocks, block.clocks[start:]),
        )
        for start in range(0, len(block.clocks), per_row)
    )


def _draw_clock(pen: Pen, clock: Track, x: float, y: float) -> None:
    def point(wedges: float, reach: float = RADIUS) -> tuple[float, float]:
        turn = tau * wedges / clock.total
        return x + reach * sin(turn), y + reach * cos(turn)

    steps = max(STEPS_IN_A_CIRCLE // max(clock.total, 1), 1)
    for at in range(clock.total):
        wedge: Outline = [(x, y), *(point(at + step / steps) for step in range(steps + 1))]
        marked = at < clock.marked
        filled = marked and not (pen.form or pen.options.pencil)
        pen.paint(wedge, pen.accent, tint(pen.accent, 0.55) if filled else PAPER, weight=0.9)
        if pen.form:  # whose fields are rectangles, so each wedge gets a box to tick
            size = min(7, 80 / clock.total)
            box = Rect.around(*point(at + 0.5, RADIUS * 0.68), size, size)
            pen.tick(f"{clock.label} {at + 1}", marked, box, "circle")
