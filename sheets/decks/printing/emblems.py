"""A card's icon, and the medallion that holds it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from django.utils.translation import gettext as _

from sheets.decks.printing import shapes
from sheets.decks.printing.palette import Palette
from sheets.pdf.document import Document
from sheets.pdf.icons import icon_names
from sheets.pdf.wording import first_of

_NAMED_IN_WARNING = 12


def _spelled(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower()))


@lru_cache(maxsize=1024)
def nearest_icon(name: str) -> str | None:
    """Names from other icon sets often hold one of ours: "crystal-wand" gives "wand"."""
    words = _spelled(name).split("-")
    guesses = ["-".join(words), *(word for word in reversed(words) if word[2:])]
    return next((guess for guess in guesses if guess in icon_names()), None)


def icon_warnings(names: Iterable[str]) -> list[str]:
    unknown = sorted({name for name in names if name and _spelled(name) not in icon_names()})
    if not unknown:
        return []
    star = _("a star")
    swaps = first_of(
        [f"“{name}” ({nearest_icon(name) or star})" for name in unknown], _NAMED_IN_WARNING
    )
    return [_("These are not Lucide icons, so others stand in: %(icons)s.") % {"icons": swaps}]


def draw_emblem(document: Document, icon: str, x: float, y: float, size: float, ink: str) -> None:
    """Centred on (x, y). A card with no icon gets a compass star."""
    if name := nearest_icon(icon):
        weight = 1.45 if size > 24 else 1.9
        document.draw_icon(name, x - size / 2, y - size / 2, size, ink, weight)
    else:
        document.canvas.addLiteral(shapes.paint(shapes.star(x, y, size * 0.55, size / 7, 4), ink))


def draw_medallion(
    document: Document, icon: str | None, x: float, y: float, radius: float, colors: Palette
) -> None:
    """With no icon at all it is left white, to be drawn in."""
    edge = shapes.star(x, y, radius, radius * 0.93, 28) if radius > 16 else ""
    disc = shapes.circle(x, y, radius * (0.87 if edge else 1))
    middle = colors.deep if colors.deep and icon is not None else "#ffffff"
    if edge:
        rim = (colors.trim, None) if colors.frame else (None, colors.trim)
        document.canvas.addLiteral(shapes.paint(edge, *rim))
    document.canvas.addLiteral(shapes.paint(disc, middle, colors.trim, 0.6))
    if icon is not None:
        draw_emblem(document, icon, x, y, radius * (1.08 if edge else 1.25), colors.on_deep)
