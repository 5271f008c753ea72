"""A level as shapes, and what joins what."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from zlib import crc32

import shapely
from shapely import LineString, Point, Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from sheets.cartography.level import STEPS, Area, Door, Level

SLIVER = 0.01


def polygons_in(shape: BaseGeometry) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [one for one in parts if isinstance(one, Polygon) and not one.is_empty]


def shape_of(area: Area) -> BaseGeometry:
    shape = Polygon(area.outline, area.holes)
    return shape if shape.is_valid else shapely.union_all(polygons_in(shapely.make_valid(shape)))


def areas_from(shape: BaseGeometry, key: str = "") -> list[Area]:
    def corners(ring: LineString) -> list[tuple[float, float]]:
        return [(round(x, 3), round(y, 3)) for x, y in ring.coords[:-1]]

    return [
        Area(key=key, outline=corners(one.exterior), holes=[corners(h) for h in one.interiors])
        for one in polygons_in(shape.simplify(0))
    ]


def squares(cells: Iterable[tuple[int, int]]) -> BaseGeometry:
    return shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in cells])


def id_of(area: Area) -> str:
    """A place's key. Any other area is known by its shape, which outlasts changes to the rest."""
    return area.key or f"~{crc32(repr(area.outline).encode()):x}"


def is_place(space: str) -> bool:
    return space[0] not in "~!"


def middle_of(shape: BaseGeometry) -> tuple[float, float]:
    """A spot well inside it."""
    spot = shape.centroid
    if not shape.contains(spot.buffer(shape.area**0.5 / 6, quad_segs=2)):
        circle = shapely.maximum_inscribed_circle(shape, shape.area**0.5 / 20)
        spot = Point(shapely.get_coordinates(circle)[0])
    return round(spot.x, 2), round(spot.y, 2)


@dataclass(frozen=True)
class Doorway:
    id: str
    door: Door
    square: Polygon
    sides: tuple[str | None, str | None]  # the spaces behind it and before it
    edges: tuple[LineString, LineString]  # of its square, on those sides
    stubs: tuple[Polygon | None, Polygon | None]  # that carry it on to a wall which curves away

    @property
    def floor(self) -> BaseGeometry:
        return shapely.union_all([self.square, *self.stubs])


class Plan:
    """A space is all the areas of one id. Nobody may change the level."""

    def __init__(self, level: Level) -> None:
        self.level = level
        parts = defaultdict(list)
        for area in level.areas:
            if (shape := shape_of(area)).area > SLIVER:
                parts[id_of(area)].append(shape)
        self.spaces: dict[str, BaseGeometry] = {
            space: shapely.union_all(shapes) for space, shapes in parts.items()
        }
        self._ids = list(self.spaces)
        self._tree = STRtree(list(self.spaces.values()))

    @cached_property
    def stamps(self) -> dict[str, str]:
        """For each place, a few letters that change when its outline does."""
        sums: dict[str, int] = defaultdict(int)
        for area in self.level.areas:
            corners = [round(one, 1) + 0.0 for corner in area.outline for one in corner]
            sums[area.key] += crc32(repr(corners).encode())
        return {key: f"{total % 16**5:x}" for key, total in sums.items() if key}

    @cached_property
    def water(self) -> BaseGeometry:
        return squares(self.level.water)

    @cached_property
    def pillared(self) -> set[str]:
        return {space for column in self.level.columns for space in self.at(*column)}

    @cached_property
    def doorways(self) -> dict[str, Doorway]:
        found = (self._doorway(door) for door in self.level.doors)
        return {one.id: one for one in found if any(one.sides)}

    @cached_property
    def openings(self) -> dict[str, dict[str, BaseGeometry]]:
        """For each space, the others that it runs into with no door, and the line between."""
        found: dict[str, dict[str, BaseGeometry]] = {space: {} for space in self.spaces}
        for space, shape in self.spaces.items():
            for index in sorted(self._tree.query(shape, "intersects")):
                if (other := self._ids[index]) != space:
                    line = shape.boundary.intersection(self.spaces[other])
                    if line.length > 0.3:
                        found[space][other] = line
        return found

    @cached_property
    def _ways(self) -> dict[str, list[tuple[str | None, Doorway | None]]]:
        ways: dict[str, list[tuple[str | None, Doorway | None]]] = {
            space: [(other, None) for other in others] for space, others in self.openings.items()
        }
        for doorway in self.doorways.values():
            for here, there in (doorway.sides, doorway.sides[::-1]):
                if here:
                    ways[here].append((there, doorway))
        return ways

    def ways_from(self, space: str) -> list[tuple[str | None, Doorway | None]]:
        return self._ways.get(space, [])

    def at(self, x: float, y: float) -> Iterator[str]:
        return (self._ids[n] for n in sorted(self._tree.query(Point(x, y), "intersects")))

    def _doorway(self, door: Door) -> Doorway:
        x, y, (dx, dy) = door.x + 0.5, door.y + 0.5, STEPS[door.facing]
        square = shapely.box(door.x, door.y, door.x + 1, door.y + 1)
        stubs, sides, edges = [], [], []
        for way in (-1, 1):
            ex, ey = x + dx * way / 2, y + dy * way / 2
            edges.append(LineString([(ex - dy / 2, ey - dx / 2), (ex + dy / 2, ey + dx / 2)]))
            beyond, stub = Point(x + dx * way, y + dy * way), None
            boxed = [self._ids[n] for n in sorted(self._tree.query(beyond))]
            space = min(boxed, key=lambda one: self.spaces[one].distance(beyond), default=None)
            if space and not self.spaces[space].covers(edges[-1]):
                stub = self._stub(self.spaces[space], (x, y), (dx * way, dy * way))
                space = space if stub else None
            stubs.append(stub)
            sides.append(space)
        pairs: list[Any] = [tuple(one) for one in (sides, edges, stubs)]
        return Doorway(f"!{door.x},{door.y}", door, square, *pairs)

    @staticmethod
    def _stub(
        shape: BaseGeometry, start: tuple[float, float], step: tuple[int, int]
    ) -> Polygon | None:
        """The shortest passage from a door that ends as far within the room as it can."""
        (x, y), (dx, dy) = start, step
        best, most = None, 0.0
        for quarters in range(3, 26):
            ex, ey = x + dx * quarters / 4, y + dy * quarters / 4
            end = LineString([(ex - dy / 2, ey - dx / 2), (ex + dy / 2, ey + dx / 2)])
            if (inside := shape.intersection(end).length) > most + SLIVER:
                best, most = LineString([start, (ex, ey)]).buffer(0.5, cap_style="flat"), inside
            if most > 1 - SLIVER:
                break
        return best
