"""Colours are `#rrggbb` strings throughout printing."""

from functools import lru_cache


def channels(color: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(color.removeprefix("#"))
    return red / 255, green / 255, blue / 255


@lru_cache(maxsize=512)
def operands(color: str) -> str:
    """The colour as PDF's `rg` and `RG` operators take it."""
    return " ".join(f"{channel:.3f}" for channel in channels(color))


def tint(color: str, strength: float) -> str:
    """The colour mixed with white: 1 is the colour itself, 0 is paper."""
    mixed = (round(255 * (1 - strength * (1 - channel))) for channel in channels(color))
    return "#" + bytes(mixed).hex()


def darkened(color: str, contrast: float = 5) -> str:
    """The colour, made just dark enough to stand out from paper by this WCAG ratio."""
    parts = channels(color)
    while 1.05 / (_luminance(parts) + 0.05) < contrast:
        parts = (parts[0] * 0.96, parts[1] * 0.96, parts[2] * 0.96)
    return "#" + bytes(round(255 * part) for part in parts).hex()


def _luminance(parts: tuple[float, float, float]) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
