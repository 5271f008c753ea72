"""One level of an adventure's map. Its shape is a promise, since zips and table files hold it.

A drawn level is measured in squares, and a picture in pixels. In both, y runs south. The square
at (x, y) reaches from that corner to (x + 1, y + 1).
"""

import math
from typing import Annotated, Literal, Self, TypeAlias

from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from rulesets.engine.fields import clean_line

MAX_SQUARES = 250  # across a drawn level
MAX_AREAS = 3_000
MAX_CORNERS = 60_000
MAX_LEVELS = 20

Coordinate = Annotated[float, Field(ge=-100_000, le=100_000)]
Whole = Annotated[int, Field(ge=-100_000, le=100_000)]
Point: TypeAlias = tuple[Coordinate, Coordinate]
Ring = Annotated[list[Point], Field(min_length=3, max_length=5_000)]
Facing: TypeAlias = Literal["north", "east", "south", "west"]
DoorKind: TypeAlias = Literal[
    "open", "arch", "door", "double", "locked", "barred", "portcullis", "steps", "stairs"
]
STEPS: dict[Facing, tuple[int, int]] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
}


class Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, extra="forbid")


class Area(Part):
    """A stretch of floor that is uncovered as one: a place, or with no key a corridor."""

    key: str = Field("", pattern=r"^(\w[\w.-]{0,59})?$")  # as in the adventure's text
    outline: Ring
    holes: list[Ring] = Field([], max_length=500)

    @classmethod
    def box(cls, x: float, y: float, width: float, height: float, key: str = "") -> Self:
        right, bottom = x + width, y + height
        return cls(key=key, outline=[(x, y), (right, y), (right, bottom), (x, bottom)])

    @classmethod
    def round(
        cls, x: float, y: float, width: float, height: float, key: str = "", sides: int = 48
    ) -> Self:
        """A rotunda that fills this box, or with few `sides` a hexagon or an octagon."""
        turns = [math.tau * (n + 0.5) / sides + math.pi / 2 for n in range(sides)]
        xs, ys = [math.cos(turn) for turn in turns], [math.sin(turn) for turn in turns]

        def spread(values: list[float], start: float, size: float) -> list[float]:
            low, high = min(values), max(values)
            return [start + round(size * (one - low) / (high - low), 3) for one in values]

        corners = zip(spread(xs, x, width), spread(ys, y, height), strict=True)
        return cls(key=key, outline=list(corners))


class Door(Part):
    """It has a square of its own, and joins the areas before and behind that square.

    With an area on one side only, it leads off the level. Steps and stairs go down as they face.
    """

    x: Whole
    y: Whole
    facing: Facing
    kind: DoorKind = "door"
    secret: bool = False
    trapped: bool = False


class Stairs(Part):
    """A flight on one square of an area's floor. It is walked as it faces."""

    x: Whole
    y: Whole
    facing: Facing
    up: bool = False


class Note(Part):
    """A letter on the GM's map, such as for a trap in a corridor."""

    x: Coordinate
    y: Coordinate
    label: Annotated[str, Field(max_length=3), AfterValidator(clean_line)]


class Level(Part):
    format: Literal["gmtools-map"] = "gmtools-map"
    name: Annotated[str, Field(max_length=80), AfterValidator(clean_line)] = ""
    areas: list[Area] = Field([], max_length=MAX_AREAS)  # two that touch have no wall between
    doors: list[Door] = Field([], max_length=MAX_AREAS)
    stairs: list[Stairs] = Field([], max_length=500)
    columns: list[Point] = Field([], max_length=5_000)  # their centres
    water: list[tuple[Whole, Whole]] = Field([], max_length=20_000)  # squares
    notes: list[Note] = Field([], max_length=500)
    natural: bool = False  # so its walls are drawn as a cave's
    pixels: tuple[Annotated[Whole, Field(gt=0)], Annotated[Whole, Field(gt=0)]] | None = Field(
        None, description="The width and height of its picture, if it is one."
    )

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        points = [
            one for area in self.areas for ring in (area.outline, *area.holes) for one in ring
        ]
        if len(points) > MAX_CORNERS:
            reason = _("A map can have %(limit)s corners at most.")
            raise ValueError(reason % {"limit": f"{MAX_CORNERS:,}"})
        if self.pixels:
            return self
        if not self.areas:
            raise ValueError(_("The map has no rooms."))
        points += [(door.x, door.y) for door in self.doors]
        if any(max(axis) - min(axis) > MAX_SQUARES for axis in zip(*points, strict=True)):
            reason = _("A map can be %(limit)s squares across at most.")
            raise ValueError(reason % {"limit": MAX_SQUARES})
        return self

    @property
    def place_keys(self) -> list[str]:
        return list(dict.fromkeys(area.key for area in self.areas if area.key))
