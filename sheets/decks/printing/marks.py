"""What is printed around the cards: cut marks, fold marks and the ruler."""

from functools import cache

from django.utils.translation import gettext as _

from sheets.decks.printing import shapes
from sheets.decks.printing.imposition import Grid
from sheets.decks.printing.palette import INK, PENCIL
from sheets.decks.printing.shapes import line, paint
from sheets.pdf.document import MM, Document
from sheets.pdf.text import Style

RULER_MM = 100
_RULER_FROM_EDGE = 4.8 * MM
_RULER_HEIGHT = 2 * MM
_GAP = 0.5 * MM
_MARK = 4 * MM


def draw_cut_marks(document: Document, grid: Grid, pieces: int) -> None:
    """Ticks in the margins for a guillotine, and guides between the cards for scissors."""
    corners = [grid.corner(index) for index in range(pieces)]
    (width, height), bleed = grid.piece, grid.bleed
    across = sorted({round(at.x + side, 3) for at in corners for side in (0, width)})
    up = sorted({round(at.y + side, 3) for at in corners for side in (0, height)})
    left, right = across[0] - bleed - _GAP, across[-1] + bleed + _GAP
    bottom, top = up[0] - bleed - _GAP, up[-1] + bleed + _GAP
    # On the ruler's side, marks stop short of it.
    length = min(_MARK, max(grid.margins) - _RULER_FROM_EDGE - _RULER_HEIGHT - 1.5 * _GAP)

    def above_and_below(x: float) -> str:
        return f"{line(x, bottom, x, bottom - length)} {line(x, top, x, top + length)}"

    ticks = [above_and_below(x) for x in across]
    ticks += [f"{line(left, y, left - length, y)} {line(right, y, right + length, y)}" for y in up]
    document.canvas.addLiteral(paint(" ".join(ticks), stroke="#000000", width=0.35))
    if bleed:
        guides = [_corner_guides(at.x, at.y, width, height, bleed) for at in corners]
    else:
        guides = [shapes.rect(at.x, at.y, width, height) for at in corners]
    document.canvas.addLiteral(paint(" ".join(guides), stroke=PENCIL, width=0.25))
    if grid.options.backs == "fold":
        folds = " ".join(map(above_and_below, sorted({at.x + width / 2 for at in corners})))
        document.canvas.addLiteral(f"q [1.5 1.5] 0 d {paint(folds, stroke='#000000')} Q")


def _corner_guides(x: float, y: float, width: float, height: float, bleed: float) -> str:
    """They lie in the bleed, so nothing of them stays on the card."""
    return " ".join(
        f"{line(at_x + out_x / 4, at_y, at_x + out_x, at_y)} "
        f"{line(at_x, at_y + out_y / 4, at_x, at_y + out_y)}"
        for at_x, out_x in ((x, -bleed), (x + width, bleed))
        for at_y, out_y in ((y, -bleed), (y + height, bleed))
    )


def draw_ruler(document: Document, grid: Grid, caption: str) -> None:
    """In the bottom margin, or the left one if that is wider."""
    sideways = grid.margins[0] > grid.margins[1]
    document.canvas.saveState()
    if sideways:
        document.canvas.transform(0, -1, 1, 0, 0, grid.page[1])
    draw_scale(document, 12 * MM, _RULER_FROM_EDGE, grid.page[sideways] - 24 * MM, caption)
    document.canvas.restoreState()


@cache
def _scale() -> str:
    ticks = [line(0, 0, RULER_MM * MM, 0)]
    for mark in range(0, RULER_MM + 1, 5):
        ticks.append(line(mark * MM, 0, mark * MM, _RULER_HEIGHT / (2 if mark % 10 else 1)))
    return paint(" ".join(ticks), stroke=INK, width=0.35)


def draw_scale(document: Document, x: float, y: float, width: float, caption: str) -> None:
    document.canvas.addLiteral(shapes.moved(x, y, _scale()))
    start = (RULER_MM + 2) * MM
    text = _("100 mm (3 15/16 in) at actual size.") + f"  {caption}"
    document.draw_text(text, Style(6.5, color=INK), x + start, y, width - start)
