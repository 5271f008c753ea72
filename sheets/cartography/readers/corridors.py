"""Squares of corridor, cut into stretches that can be uncovered one by one."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from sheets.cartography.level import MAX_SQUARES, STEPS, Area, Door
from sheets.cartography.plan import areas_from, squares

Cell: TypeAlias = tuple[int, int]
_CAVE_STRETCH = 24  # squares


def corridors(cells: set[Cell], doors: Sequence[Door], *, natural: bool = False) -> list[Area]:
    """A stretch ends at a junction. A secret door makes none, or the ending would give it away."""
    if len(cells) > MAX_SQUARES**2:
        raise ValueError
    walked = cells | {(door.x, door.y) for door in doors if not door.secret}
    junctions = {cell for cell in cells if sum(one in walked for one in _beside(cell)) > 2}
    stretches = (
        _stretches(cells, lambda size: size < _CAVE_STRETCH)
        if natural
        else [*_stretches(junctions), *_stretches(cells - junctions)]
    )
    return [area for stretch in stretches for area in areas_from(squares(stretch))]


def _beside(cell: Cell) -> Iterator[Cell]:
    return ((cell[0] + dx, cell[1] + dy) for dx, dy in STEPS.values())


def _stretches(
    cells: set[Cell], may_grow: Callable[[int], bool] = lambda size: True
) -> Iterator[list[Cell]]:
    left = set(cells)
    for first in sorted(cells):
        if first in left:
            left.remove(first)
            stretch = [first]
            for cell in stretch:  # which grows
                if may_grow(len(stretch)):
                    more = [one for one in _beside(cell) if one in left]
                    left.difference_update(more)
                    stretch += more
            yield stretch
