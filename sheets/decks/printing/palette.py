"""All the colours of a card, from its one colour."""

import zlib
from functools import lru_cache
from typing import NamedTuple

from rulesets.engine.cards import Card
from sheets.pdf.colors import channels, tint

INK = "#1f1b18"
WHITE = "#ffffff"
GOLD = "#e9c877"
NIGHT = "#26304f"
PENCIL = "#b9b4ac"
GROUP_COLORS = (
    *("#9c2f2f", "#1f5c8c", "#2f6b3c", "#6a3d8f", "#a8561a", "#17706e"),
    *("#8f2d62", "#3f4a9c", "#66661f", "#6b4630", "#46586b"),
)


class Palette(NamedTuple):
    """None leaves the paper bare."""

    frame: str | None
    glow: str | None  # patterns on the frame
    deep: str | None  # medallions and banners
    wash: str | None  # shading behind text
    trim: str  # fine lines on the frame
    on_frame: str
    on_deep: str
    accent: str  # readable on white


def color_of(card: Card) -> str:
    """A group has the same colour in every job, whichever cards are chosen."""
    name = (card.group or card.kind).casefold()
    chosen = GROUP_COLORS[zlib.crc32(name.encode()) % len(GROUP_COLORS)] if name else NIGHT
    return card.color or chosen


def contrast(first: str, second: str) -> float:
    """The ratio that WCAG defines, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: str) -> float:
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in channels(color)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _shade(color: str, brightness: float) -> str:
    return "#" + bytes(round(255 * value * brightness) for value in channels(color)).hex()


@lru_cache(maxsize=256)
def palette(color: str, low_ink: bool) -> Palette:
    accent = color
    while contrast(accent, WHITE) < 5.5:
        accent = _shade(accent, 0.9)
    if low_ink:
        return Palette(None, None, None, None, accent, INK, accent, accent)
    is_dark = contrast(color, WHITE) >= 3.6
    return Palette(
        frame=color,
        glow=tint(color, 0.9 if is_dark else 0.72),
        deep=_shade(accent, 0.56),
        wash=tint(accent, 0.09),
        trim=GOLD if is_dark else accent,
        on_frame=WHITE if is_dark else INK,
        on_deep=WHITE,
        accent=accent,
    )
