"""What a drawing is made of. Every length is in squares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

Line: TypeAlias = NDArray[np.float64]  # one row for each point
Tile: TypeAlias = Literal["hatching", "flags"]

INK, PAPER, FLOOR = "#26211c", "#f6f0e2", "#fffdf7"
SHADE, ROCK, WATER, SECRET = "#d9d2c2", "#e2dac7", "#c3dbe0", "#a3271c"


@dataclass(frozen=True)
class Mark:
    lines: Sequence[Line]
    width: float = 0  # of the pen, if it is used
    pen: str = INK
    fill: str = ""
    tile: Tile | None = None  # repeated over the fill
    on_floor: bool = False  # so cut off at the walls
    blunt: bool = False  # its lines end flat


class Label(NamedTuple):
    text: str
    x: float  # of its middle
    y: float
    size: float
    color: str = INK


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, shape: BaseGeometry, margin: float) -> "Box":
        left, top, right, bottom = shape.bounds
        sides = (left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin)
        return cls(*(round(one, 2) for one in sides))

    def __str__(self) -> str:
        return " ".join(f"{one:g}" for one in self)


class Drawing(NamedTuple):
    box: Box
    floor: Sequence[Line]
    marks: Sequence[Mark]
    labels: Sequence[Label]


def lines_of(shape: BaseGeometry) -> list[Line]:
    """Its lines, or the rings of its polygons."""
    if shape.is_empty or isinstance(shape, shapely.Point):
        return []
    if isinstance(shape, shapely.LineString):
        return [shapely.get_coordinates(shape)]
    if isinstance(shape, shapely.Polygon):
        return lines_of(shape.boundary)
    return [line for part in shapely.get_parts(shape) for line in lines_of(part)]


def circle(x: float, y: float, radius: float, sides: int = 16) -> Line:
    turns = np.linspace(0, 2 * np.pi, sides + 1)
    return np.column_stack((x + radius * np.cos(turns), y + radius * np.sin(turns)))
