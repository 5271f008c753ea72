"""Rock, floor, water and walls, in the order in which they are inked."""

from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sheets.cartography.ink import tiles
from sheets.cartography.ink.marks import (
    FLOOR,
    ROCK,
    SHADE,
    WATER,
    Box,
    Drawing,
    Line,
    Mark,
    lines_of,
)
from sheets.cartography.ink.symbols import labels, symbols
from sheets.cartography.plan import polygons_in
from sheets.cartography.sight import Sight

MARGIN = 1.6


def draw(sight: Sight, lettering: float = 1) -> Drawing:
    floor, walls, clear = _ground(sight)
    rough = 0.075 if sight.natural else 0.016
    floor_lines, wall_lines = _by_hand(floor, rough), _by_hand(walls, rough)
    marks = [
        Mark(wall_lines, 0.95, ROCK, blunt=True),
        Mark(tiles.band_around(floor, clear), tile="hatching"),
        Mark(floor_lines, fill=FLOOR),
        *_water(sight),
        Mark([one + np.array([0.1, 0.13]) for one in wall_lines], 0.26, SHADE, on_floor=True),
        Mark(floor_lines, tile="flags"),
        Mark(wall_lines, 0.15),
        *symbols(sight, lettering),
    ]
    drawn = [one for one in marks if one.lines]
    written = list(labels(sight, lettering))
    return Drawing(Box.around(sight.floor, MARGIN), floor_lines, drawn, written)


def _ground(sight: Sight) -> tuple[BaseGeometry, BaseGeometry, BaseGeometry]:
    """The floor, its walls, and where there is no rock. Walls run a little way past a mouth."""
    floor, mouths = sight.floor, sight.mouths
    if mouths.is_empty:
        floor = _worn(floor) if sight.natural else floor
        return floor, floor.boundary, mouths

    def beyond(distance: float) -> BaseGeometry:
        return mouths.buffer(distance, cap_style="flat", join_style="mitre")

    floor = floor.union(beyond(0.25))
    if sight.natural:
        worn = _worn(floor.union(beyond(0.6)))
        ends = beyond(0.8).difference(floor).buffer(0.1, join_style="mitre")
        floor, walls = worn.difference(ends), worn.boundary.difference(ends)
    else:
        ends = beyond(0.6).difference(floor).buffer(0.02, quad_segs=1)
        walls = floor.boundary.difference(ends)
    return floor, shapely.line_merge(walls), beyond(1.3)


def _worn(floor: BaseGeometry) -> BaseGeometry:
    """With its steps and corners smoothed away, as in a cave."""

    def smoothed(ring: Line) -> Line:
        weights = zip(range(-2, 3), (1, 2, 2, 2, 1), strict=True)
        mean: Line = np.sum([np.roll(ring[:-1], by, 0) * weight / 8 for by, weight in weights], 0)
        return mean

    worn = []
    for part in polygons_in(shapely.segmentize(floor, 0.51)):
        outline, *holes = map(smoothed, lines_of(part))
        worn.append(shapely.Polygon(outline, holes).buffer(0))
    return shapely.union_all(worn)


def _water(sight: Sight) -> list[Mark]:
    if not sight.water.area:
        return []
    left, top, right, bottom = sight.water.bounds
    around = sight.floor.intersection(shapely.box(left - 1, top - 1, right + 1, bottom + 1))
    return _pools(sight.water, shapely.normalize(around))


@lru_cache(maxsize=64)  # most rooms that are uncovered leave the water as it was
def _pools(water: BaseGeometry, floor: BaseGeometry) -> list[Mark]:
    """They run on into the walls, so that only their shores are rounded."""
    into_walls = water.buffer(0.5, join_style="mitre").difference(floor.buffer(0))
    pool = _worn(into_walls.union(water))
    ripples = _by_hand(pool.buffer(-0.24, quad_segs=1), 0.08)
    broken = [one[at : at + 4] for one in ripples for at in range(0, len(one) - 1, 4)]
    return [
        Mark(_by_hand(pool, 0.08), 0.045, fill=WATER, on_floor=True),
        Mark(broken, 0.028, "#5c8590", on_floor=True),
    ]


def _by_hand(shape: BaseGeometry, rough: float) -> list[Line]:
    """A point strays by where it is, so lines that meet still meet, and none moves later."""
    lines = lines_of(shapely.segmentize(shape, 0.55 if rough > 0.05 else 1.01))
    if not lines:
        return []
    points = np.concatenate(lines)
    waves = np.sin(points @ [[2.3, 3.7], [3.1, -1.9]]) + np.sin(points @ [[5.9, 1.3], [-4.3, 6.7]])
    return np.split(points + waves * rough * 0.7, np.cumsum([len(one) for one in lines])[:-1])
