"""The squares of one room: a cave's, a mason's, or a pool's."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from rulesets.engine import Dice
from sheets.cartography.level import STEPS, Door
from sheets.dungeons.generator.layout import Cell


class Bounds(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def cells(self) -> set[Cell]:
        return set(product(range(self.x, self.x + self.width), range(self.y, self.y + self.height)))

    @property
    def corners(self) -> list[Cell]:
        return list(product((self.x, self.x + self.width - 1), (self.y, self.y + self.height - 1)))


def hewn(bounds: Bounds, doors: Sequence[Door], dice: Dice) -> set[Cell]:
    """A plain box, a cross, or a box with an alcove at one end."""
    cut = dice.choice([(), (), (0, 1, 2, 3), (0, 1, 2, 3), (0, 1), (2, 3), (0, 2), (1, 3)])
    corners = {bounds.corners[one] for one in cut}
    if min(bounds.width, bounds.height) < 4 or corners & _thresholds(bounds, doors):
        return bounds.cells
    return bounds.cells - corners


def cave(bounds: Bounds, middle: Cell, doors: Sequence[Door], dice: Dice) -> set[Cell]:
    """A lobed hollow, with a way from each of its doors to its middle."""
    lobes, turn = dice.choice((2, 3, 3, 4)), dice.d(63) / 10

    def within(cell: Cell) -> bool:
        across = 2 * (cell[0] + 0.5 - bounds.x) / bounds.width - 1
        down = 2 * (cell[1] + 0.5 - bounds.y) / bounds.height - 1
        reach = 0.92 + 0.22 * math.sin(lobes * math.atan2(down, across) + turn)
        return math.hypot(across, down) < reach

    cells = set(filter(within, bounds.cells))
    for x, y in _thresholds(bounds, doors):
        cells |= set(product(_span(x, middle[0]), _span(y, middle[1])))
    joined = [middle]
    for x, y in joined:  # which grows
        joined += ({(x + dx, y + dy) for dx, dy in STEPS.values()} & cells).difference(joined)
    return set(joined)


def pool(bounds: Bounds, dice: Dice) -> list[Cell]:
    corner, reach = dice.choice(bounds.corners), min(bounds.width, bounds.height) * 0.62
    return sorted(cell for cell in bounds.cells if math.dist(cell, corner) < reach)


def _thresholds(bounds: Bounds, doors: Sequence[Door]) -> set[Cell]:
    """Its squares that have a door beside them."""
    return bounds.cells & {(one.x + dx, one.y + dy) for one in doors for dx, dy in STEPS.values()}


def _span(start: int, end: int) -> range:
    return range(min(start, end), max(start, end) + 1)
