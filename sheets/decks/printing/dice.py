"""Small dice for a card's table: each has its own outline, with its sides written in it."""

import re
from functools import lru_cache

from sheets.decks.printing import shapes
from sheets.decks.printing.palette import WHITE, Palette
from sheets.pdf.document import Document
from sheets.pdf.text import Style

MAX_DRAWN = 4
# Corners, in radii from the centre.
_OUTLINES = {
    4: ((0, 1.08), (1.12, -0.86), (-1.12, -0.86)),
    6: ((-0.84, 0.84), (0.84, 0.84), (0.84, -0.84), (-0.84, -0.84)),
    8: ((0, 1.08), (1.02, 0), (0, -1.08), (-1.02, 0)),
    10: ((0, 1.08), (1.08, 0.05), (1.08, -0.42), (0, -1.02), (-1.08, -0.42), (-1.08, 0.05)),
    12: ((0, 1.08), (1.08, 0.3), (0.68, -0.94), (-0.68, -0.94), (-1.08, 0.3)),
    20: ((0, 1.1), (1, 0.55), (1, -0.55), (0, -1.1), (-1, -0.55), (-1, 0.55)),
}


def dice_in(value: str) -> tuple[int, ...]:
    """The sides of each die in "d6 2d8"; none if the value says anything else, such as a sum."""
    dice: list[int] = []
    for word in re.split(r"[\s,·]+", value.lower()):
        if not (match := re.fullmatch(r"([1-9])?d(4|6|8|10|12|20)", word)):
            return ()
        dice += [int(match[2])] * int(match[1] or 1)
    return tuple(dice) if len(dice) <= MAX_DRAWN else ()


@lru_cache(maxsize=128)
def _outline(sides: int, radius: float) -> str:
    return shapes.polygon((x * radius, y * radius) for x, y in _OUTLINES[sides])


def draw_die(
    document: Document, sides: int, x: float, y: float, size: float, colors: Palette
) -> None:
    """Centred on (x, y). Dice of eight sides or more are solid, so that strengths stand out."""
    solid = sides >= 8 and colors.frame is not None
    outline = _outline(sides, size / 2.25)
    body = shapes.paint(outline, colors.accent if solid else WHITE, colors.accent, 0.6)
    style = Style(size * 0.55, bold=True, color=WHITE if solid else colors.accent)
    document.canvas.addLiteral(shapes.moved(x, y, f"1 j {body}"))
    document.canvas.addLiteral(f"/Span<</ActualText(d{sides} )>>BDC")
    drop = 0.52 if sides == 4 else 0.35
    document.draw_text(str(sides), style, x, y - drop * style.size, align="center")
    document.canvas.addLiteral("EMC")
