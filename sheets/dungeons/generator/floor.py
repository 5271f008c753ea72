"""Gives a layout's rooms their sizes and shapes, and digs the corridors."""

from typing import NamedTuple

from rulesets.engine import Dice
from sheets.cartography.level import Area, Door, Level, Point
from sheets.dungeons.generator.layout import ENTRANCE, Layout, Way

CORRIDOR = 3  # squares at the least: a door, a step and a door


class _Size(NamedTuple):
    """How far a room reaches from its middle square, along x and along y."""

    before: tuple[int, int]
    after: tuple[int, int]
    sides: int = 4


def draw(layout: Layout, dice: Dice, *, natural: bool = False) -> Level:
    sizes = {key: _size(layout, key, dice) for key in layout.cells}
    xs, ys = (_lines(layout, sizes, axis) for axis in (0, 1))
    middles = {key: (xs[x], ys[y]) for key, (x, y) in layout.cells.items()}
    areas, columns = [], list[Point]()
    for key, (before, after, sides) in sizes.items():
        x, y = middles[key][0] - before[0], middles[key][1] - before[1]
        width, height = before[0] + after[0] + 1, before[1] + after[1] + 1
        box = (x, y, width, height, str(key))
        areas.append(Area.box(*box) if sides == 4 else Area.round(*box, sides=sides))
        if sides == 4 and min(width, height) >= 6 and not natural:
            columns += [(x + a, y + b) for a in (1, width - 1) for b in range(1, height, 2)]
    doors = [Door(x=xs[0], y=ys[0] + sizes[ENTRANCE].after[1] + 1, facing="north", kind="stairs")]
    for way in layout.ways:
        if way.facing in ("east", "south"):
            corridor, ends = _dig(layout, way, middles, sizes, dice)
            areas.append(corridor)
            doors += ends
    return Level(areas=areas, doors=doors, columns=columns, natural=natural)


def _size(layout: Layout, key: int, dice: Dice) -> _Size:
    if key == layout.vault:
        return _Size((1, 1), (1, 1))
    if key == layout.lair:
        return dice.choice([_Size((4, 3), (4, 3)), _Size((4, 4), (4, 4), dice.choice((8, 48)))])
    if dice.d(6) == 1:
        radius = dice.choice((2, 2, 3))
        return _Size((radius, radius), (radius, radius), dice.choice((8, 48, 48)))
    left, top, right, bottom = (dice.choice((1, 2, 2, 3)) for _side in range(4))
    return _Size((left, top), (right + (left == right == 1), bottom))


def _lines(layout: Layout, sizes: dict[int, _Size], axis: int) -> dict[int, int]:
    """The square that each column, or each row, of the coarse grid runs through."""
    lines, edge = {}, 0
    for line in sorted({cell[axis] for cell in layout.cells.values()}):
        on_it = [sizes[key] for key, cell in layout.cells.items() if cell[axis] == line]
        lines[line] = edge + max(one.before[axis] for one in on_it)
        edge = lines[line] + max(one.after[axis] for one in on_it) + 1 + CORRIDOR
    return lines


def _dig(
    layout: Layout,
    way: Way,
    middles: dict[int, tuple[int, int]],
    sizes: dict[int, _Size],
    dice: Dice,
) -> tuple[Area, list[Door]]:
    axis = int(way.facing == "south")
    first = middles[way.here][axis] + sizes[way.here].after[axis] + 1
    last = middles[way.there][axis] - sizes[way.there].before[axis] - 1
    across = middles[way.here][1 - axis]
    if sizes[way.here].sides == sizes[way.there].sides == 4:
        across += dice.choice((-1, 0, 0, 1))
    doors = []
    for along, key in ((first, way.here), (last, way.there)):
        x, y = (across, along) if axis else (along, across)
        # One door to a corridor, on the side of the room that it guards.
        kind = way.kind if way.secret or key == max(way.here, way.there) else "open"
        secret = way.secret and key != layout.vault
        doors.append(Door(x=x, y=y, facing=way.facing, kind=kind, secret=secret))
    length = last - first - 1
    box = (across, first + 1, 1, length) if axis else (first + 1, across, length, 1)
    return Area.box(*box), doors
