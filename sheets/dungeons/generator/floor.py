"""Gives a layout's rooms their sizes and shapes, and digs the corridors."""

from typing import NamedTuple

from rulesets.engine import Dice
from sheets.cartography.level import Area, Door, Level, Point
from sheets.cartography.plan import areas_from, squares
from sheets.dungeons.generator.layout import ENTRANCE, Layout, Way
from sheets.dungeons.generator.shapes import Bounds, cave, hewn, pool
from sheets.dungeons.generator.tables import Theme

CORRIDOR = 3  # squares at the least: a door, a step and a door


class _Size(NamedTuple):
    """How far a room reaches from its middle square, along x and along y."""

    before: tuple[int, int]
    after: tuple[int, int]
    sides: int = 4

    def widened(self) -> "_Size":
        (left, top), (right, bottom) = self.before, self.after
        return _Size((left + 1, top + 1), (right + 1, bottom + 1))


def draw(layout: Layout, dice: Dice, theme: Theme) -> Level:
    sizes = {key: _size(layout, key, dice) for key in layout.cells}
    if theme.natural:  # a cave's walls stray inward, so it needs more room
        sizes = {key: size.widened() for key, size in sizes.items()}
    xs, ys = (_lines(layout, sizes, axis) for axis in (0, 1))
    middles = {key: (xs[x], ys[y]) for key, (x, y) in layout.cells.items()}
    corridors = []
    doors = [Door(x=xs[0], y=ys[0] + sizes[ENTRANCE].after[1] + 1, facing="north", kind="stairs")]
    for way in layout.ways:
        if way.facing in ("east", "south"):
            corridor, ends = _dig(layout, way, middles, sizes, dice)
            corridors.append(corridor)
            doors += ends
    rooms, columns, water = list[Area](), list[Point](), list[tuple[int, int]]()
    for key, (before, after, sides) in sizes.items():
        x, y = middles[key][0] - before[0], middles[key][1] - before[1]
        width, height = before[0] + after[0] + 1, before[1] + after[1] + 1
        bounds = Bounds(x, y, width, height)
        if theme.natural:
            rooms += areas_from(squares(cave(bounds, middles[key], doors, dice)), str(key))
        elif sides != 4:
            rooms.append(Area.round(*bounds, str(key), sides))
        elif min(width, height) >= 6 and dice.d(3) > 1:
            rooms.append(Area.box(*bounds, str(key)))
            columns += [(x + a, y + b) for a in (1, width - 1) for b in range(1, height, 2)]
        else:
            rooms += areas_from(squares(hewn(bounds, doors, dice)), str(key))
        if theme.wet and key != layout.vault and dice.d(5) <= 2:
            water += pool(bounds, dice)
    areas = [*rooms, *corridors]
    return Level(areas=areas, doors=doors, columns=columns, water=water, natural=theme.natural)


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
