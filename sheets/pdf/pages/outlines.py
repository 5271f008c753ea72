"""Closed outlines. A step of two numbers is a straight line, and one of six a Bézier curve."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rulesets.engine.layout import Shape

Outline = Sequence[tuple[float, ...]]

# How far along its tangents a Bézier curve's handles lie when it draws a quarter circle.
KAPPA = 0.5523


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def below(cls, x: float, top: float, width: float, height: float) -> "Rect":
        return cls(x, top - height, width, height)

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def top(self) -> float:
        return self.y + self.height

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> list[tuple[float, float]]:
        return [(self.x, self.y), (self.right, self.y), (self.right, self.top), (self.x, self.top)]

    def inset(self, by: float) -> "Rect":
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


def _corners(rect: Rect, size: float, handles: tuple[float, float]) -> Outline:
    """A rectangle with each corner replaced by a curve. A handle is (along the edge, inwards)."""
    along, inwards = (size * part for part in handles)
    steps: list[tuple[float, ...]] = []
    arriving = ((0, -1), (1, 0), (0, 1), (-1, 0))
    for (x, y), (dx, dy) in zip(rect.corners, arriving, strict=True):
        lx, ly = -dy, dx
        start, end = (x - dx * size, y - dy * size), (x + lx * size, y + ly * size)
        first = (start[0] + dx * along + lx * inwards, start[1] + dy * along + ly * inwards)
        second = (end[0] - lx * along - dx * inwards, end[1] - ly * along - dy * inwards)
        steps += [start, (*first, *second, *end)]
    return steps


def rounded(rect: Rect, radius: float) -> Outline:
    return _corners(rect, radius, (KAPPA, 0))


def scooped(rect: Rect, radius: float) -> Outline:
    return _corners(rect, radius, (0, KAPPA))


def bevelled(rect: Rect, size: float) -> Outline:
    return _corners(rect, size, (0, 0))


def _star(points: int, inner: float) -> Outline:
    return [
        (
            0.5 + radius / 2 * math.sin(math.pi * index / points),
            0.5 + radius / 2 * math.cos(math.pi * index / points),
        )
        for index, radius in enumerate([1, inner] * points)
    ]


UNIT = Rect(0, 0, 1, 1)
HEXAGON: Outline = [(0.5, 1), (1, 0.75), (1, 0.25), (0.5, 0), (0, 0.25), (0, 0.75)]

# Each shape in a unit square, and its width for a height of 1.
SHAPES: dict[Shape, tuple[Outline, float]] = {
    "box": (rounded(UNIT, 0.13), 1),
    "circle": (rounded(UNIT, 0.5), 1),
    "hexagon": (HEXAGON, 0.9),
    "d20": (HEXAGON, 0.9),
    "diamond": ([(0.5, 1), (1, 0.5), (0.5, 0), (0, 0.5)], 1.1),
    "burst": (_star(14, 0.78), 1.12),
    "banner": ([(0, 1), (1, 1), (1, 0.2), (0.5, 0), (0, 0.2)], 0.86),
    "shield": (
        [
            (0.5, 1),
            (0.65, 0.91, 0.82, 0.88, 1, 0.88),
            (1, 0.55),
            (1, 0.28, 0.76, 0.1, 0.5, 0),
            (0.24, 0.1, 0, 0.28, 0, 0.55),
            (0, 0.88),
            (0.18, 0.88, 0.35, 0.91, 0.5, 1),
        ],
        0.9,
    ),
    "heart": (
        [
            (0.5, 0.86),
            (0.62, 1.08, 1, 1.04, 1, 0.66),
            (1, 0.38, 0.72, 0.17, 0.5, 0),
            (0.28, 0.17, 0, 0.38, 0, 0.66),
            (0, 1.04, 0.38, 1.08, 0.5, 0.86),
        ],
        1.15,
    ),
}

# The edges of a d20 seen face on, short of the middle so that a number stays clear.
D20_FACETS: Sequence[Outline] = [
    [(0.5, 1), (0.5, 0.87)],
    [(0, 0.75), (0.5, 0.87), (1, 0.75), (0.88, 0.31), (0.5, 0), (0.12, 0.31)],
    [(1, 0.25), (0.88, 0.31)],
    [(0, 0.25), (0.12, 0.31)],
]


def stretched(outline: Outline, rect: Rect) -> Outline:
    """An outline from the unit square, laid over `rect`."""
    return [
        tuple(
            rect.y + number * rect.height if index % 2 else rect.x + number * rect.width
            for index, number in enumerate(step)
        )
        for step in outline
    ]


def shape_in(shape: Shape, rect: Rect) -> Outline:
    return stretched(SHAPES[shape][0], rect)


def path_operators(outline: Outline) -> str:
    steps = [" ".join([f"{number:.2f}" for number in step]) for step in outline]
    kinds = ["m", *("l" if len(step) == 2 else "c" for step in outline[1:])]
    return " ".join(map("{} {}".format, steps, kinds)) + (" h" if len(outline) > 2 else "")
