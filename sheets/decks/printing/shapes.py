"""Outlines as PDF operators. Most repeat on every card, so they are kept as strings."""

import math
from collections.abc import Iterable
from functools import lru_cache

from sheets.pdf.colors import operands

_KAPPA = 0.5523  # makes a Bézier curve a quarter circle
_cached = lru_cache(maxsize=512)


@_cached
def paint(path: str, fill: str | None = None, stroke: str | None = None, width: float = 0.5) -> str:
    filling = f"{operands(fill)} rg " if fill else ""
    stroking = f"{operands(stroke)} RG {width:.2f} w " if stroke else ""
    operator = "B" if fill and stroke else "f" if fill else "S" if stroke else "n"
    return f"{filling}{stroking}{path} {operator}"


def clipped(outline: str, *operators: str) -> str:
    return f"q {outline} W n {' '.join(operators)} Q"


def moved(x: float, y: float, operators: str) -> str:
    return f"q 1 0 0 1 {x:.2f} {y:.2f} cm {operators} Q"


def line(x1: float, y1: float, x2: float, y2: float) -> str:
    return f"{x1:.3f} {y1:.3f} m {x2:.3f} {y2:.3f} l"


def rect(x: float, y: float, width: float, height: float) -> str:
    return f"{x:.3f} {y:.3f} {width:.3f} {height:.3f} re"


def polygon(points: Iterable[tuple[float, float]]) -> str:
    first, *rest = (f"{x:.2f} {y:.2f}" for x, y in points)
    return f"{first} m {' l '.join(rest)} l h"


@_cached
def rounded(x: float, y: float, width: float, height: float, radius: float) -> str:
    right, top, pull = x + width, y + height, radius * (1 - _KAPPA)
    numbers = (
        *(x + radius, y, right - radius, y, right - pull, y, right, y + pull, right, y + radius),
        *(right, top - radius, right, top - pull, right - pull, top, right - radius, top),
        *(x + radius, top, x + pull, top, x, top - pull, x, top - radius),
        *(x, y + radius, x, y + pull, x + pull, y, x + radius, y),
    )
    return ("# m" + " # l # # # c" * 4 + " h").replace("#", "%.2f %.2f") % numbers


def circle(x: float, y: float, radius: float) -> str:
    return rounded(x - radius, y - radius, 2 * radius, 2 * radius, radius)


def _towards(x: float, y: float, turn: float, distance: float) -> tuple[float, float]:
    return x + distance * math.sin(math.tau * turn), y + distance * math.cos(math.tau * turn)


@_cached
def star(x: float, y: float, outer: float, inner: float, points: int) -> str:
    return polygon(
        _towards(x, y, step / (2 * points), inner if step % 2 else outer)
        for step in range(2 * points)
    )


@_cached
def rays(x: float, y: float, reach: float, count: int) -> str:
    return " ".join(
        polygon([(x, y), *(_towards(x, y, (ray + side) / count, reach) for side in (-0.25, 0.25))])
        for ray in range(count)
    )


@_cached
def lattice(width: float, height: float, step: float) -> str:
    """Diagonals both ways, symmetrical about the middle of the box."""
    reach = int((width + height) / 2 / step) + 1
    return " ".join(
        line(middle - lean, 0, middle + lean, height)
        for middle in (width / 2 + step * count for count in range(-reach, reach + 1))
        for lean in (height / 2.8, -height / 2.8)
    )


def banner(x: float, y: float, width: float, height: float) -> str:
    """A strip with pointed ends, around the centre (x, y)."""
    left, right, rise = x - width / 2, x + width / 2, height / 2
    point = 0.7 * rise
    upper = [(left - point, y), (left, y + rise), (right, y + rise)]
    return polygon([*upper, (right + point, y), (right, y - rise), (left, y - rise)])
