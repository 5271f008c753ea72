"""The two patterns: hatching for the rock, and flagstones for the floor.

Hatching is a patchwork of small four-sided cells, each with a few parallel strokes. A band of
whole cells is filled with the pattern, so its edge is ragged and no stroke is cut short.
"""

import math
from functools import cache
from random import Random

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sheets.cartography.ink.marks import Line, Mark, Tile, circle

SIDE = 6  # of a tile
_CELLS = 12  # along that side
_PITCH = SIDE / _CELLS
_chance = Random(7)


def _noise(spread: float, depth: int) -> Line:
    values = [_chance.uniform(-spread, spread) for _ in range(_CELLS * _CELLS * depth)]
    return np.array(values).reshape(_CELLS, _CELLS, depth)


_NUDGES = _noise(0.13, 2)  # of each cell's corner
_SWELL = _noise(0.06, 2)
# They make the band's edge uneven. Neighbours are alike, so that few cells stand out alone.
_REACHES = np.sum([np.roll(_SWELL, (x, y), (0, 1)) for x in range(3) for y in range(3)], 0)


def _corners(columns: Line, rows: Line) -> Line:
    nudges = _NUDGES[columns.astype(int) % _CELLS, rows.astype(int) % _CELLS]
    corners: Line = np.column_stack((columns, rows)) * _PITCH + nudges
    return corners


def band_around(floor: BaseGeometry, clear: BaseGeometry) -> list[Line]:
    """The outline of the cells that are on or near the floor, less those in `clear`."""
    near = floor.buffer(0.8, quad_segs=1)
    left, top, right, bottom = (math.floor(one / _PITCH) for one in near.bounds)
    columns, rows = np.mgrid[left - 2 : right + 3, top - 2 : bottom + 3]
    reach = _REACHES[columns % _CELLS, rows % _CELLS]
    xs, ys = (columns + 0.5) * _PITCH, (rows + 0.5) * _PITCH
    shapely.prepare([near, clear])
    chosen = shapely.contains_xy(near, xs + reach[..., 0], ys + reach[..., 1])
    if not clear.is_empty:
        chosen[chosen] = ~shapely.contains_xy(clear, xs[chosen], ys[chosen])
    onward: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for (dx, dy), start, end in (
        ((0, -1), (0, 0), (1, 0)),
        ((1, 0), (1, 0), (1, 1)),
        ((0, 1), (1, 1), (0, 1)),
        ((-1, 0), (0, 1), (0, 0)),
    ):
        edge = chosen & ~np.roll(chosen, (-dx, -dy), (0, 1))
        for x, y in zip(columns[edge].tolist(), rows[edge].tolist(), strict=True):
            onward.setdefault((x + start[0], y + start[1]), []).append((x + end[0], y + end[1]))
    loops = []
    for first, ways in onward.items():
        while ways:
            loop = [first, ways.pop()]
            while loop[-1] != first:
                loop.append(onward[loop[-1]].pop())
            loops.append(_corners(*np.array(loop).T))
    return loops


@cache
def marks_of(tile: Tile) -> list[Mark]:
    return _hatching(Random(11)) if tile == "hatching" else _flags(Random(5))


def _hatching(chance: Random) -> list[Mark]:
    strokes = []
    for column in range(_CELLS):
        for row in range(_CELLS):
            corners = _corners(column + np.array([0, 1, 1, 0]), row + np.array([0, 0, 1, 1]))
            cell, middle = shapely.Polygon(corners), corners.mean(axis=0)
            turn = (column + row) % 2 * math.pi / 2 + 0.35 + chance.uniform(-0.6, 0.6)
            across = np.array([-math.sin(turn), math.cos(turn)])
            for step in (-1.5, -0.5, 0.5, 1.5):
                slant = turn + chance.uniform(-0.05, 0.05)
                along, at = np.array([math.cos(slant), math.sin(slant)]), middle + across * step / 7
                stroke = cell.intersection(shapely.LineString([at - along, at + along]))
                if stroke.length > 0.14:
                    strokes.append(shapely.get_coordinates(stroke)[:2])
    shifts = [np.array([x, y]) for x in (-SIDE, 0, SIDE) for y in (-SIDE, 0, SIDE)]
    wrapped = [one + shift for one in strokes for shift in shifts]
    return [Mark([one for one in wrapped if min(one.max(0)) > 0 and max(one.min(0)) < SIDE], 0.04)]


def _flags(chance: Random) -> list[Mark]:
    """A grid of broken lines, with a little rubble."""
    dashes = []
    for flipped in (False, True):
        for line in range(SIDE):
            at = chance.uniform(0, 0.05)
            while at < SIDE:
                end = min(SIDE, at + chance.choice((0.08, 0.16, 0.3, 0.45, 0.7)))
                for across in (line, SIDE) if line == 0 else (line,):
                    dash = np.array([[at, across], [end, across]])
                    dashes.append(dash[:, ::-1] if flipped else dash)
                at = end + chance.uniform(0.07, 0.13)
    rubble = []
    for x, y in ((0.7, 1.3), (3.35, 4.7), (4.7, 0.6), (1.6, 5.4)):
        for radius in (0.055, 0.03, 0.012)[chance.randrange(2) :]:
            spot = x + chance.uniform(-0.2, 0.2), y + chance.uniform(-0.2, 0.2)
            rubble.append(circle(*spot, radius, 5) + chance.uniform(-0.02, 0.02))
    crack = np.array([[2, 2.3], [2.14, 2.38], [2.2, 2.55], [2.36, 2.6], [2.42, 2.74]])
    return [Mark(dashes, 0.024, "#857c6e"), Mark([*rubble, crack], 0.02, "#6d655a")]
