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
