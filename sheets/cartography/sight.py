"""What there is to draw: a whole level for the GM, or only what has been uncovered.

A players' sight holds nothing else. Two levels that differ only in what is covered, or in where
they lie, give the same sight, so no drawing made from one can tell them apart.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from sheets.cartography.level import Door, Facing, Stairs
from sheets.cartography.plan import Doorway, Plan, is_place, middle_of, polygons_in

Spot = tuple[float, float]
_SYMMETRICAL: dict[Facing, Facing] = {"west": "east", "north": "south"}


@dataclass(frozen=True)
class Sight:
    origin: tuple[int, int]  # in the level; all else is measured from it. Never send it.
    floor: BaseGeometry
    mouths: BaseGeometry  # lines where the floor goes on, unseen
    water: BaseGeometry
    doors: Sequence[Door]
    stairs: Sequence[Stairs]
    columns: Sequence[Spot]
    natural: bool
    keys: Sequence[tuple[str, Spot]] = ()
    notes: Sequence[tuple[str, Spot]] = ()


def whole(plan: Plan) -> Sight:
    level, doorways = plan.level, list(plan.doorways.values())
    floor = _tidy([*plan.spaces.values(), *(one.floor for one in doorways)])
    mouths = [e for one in doorways for e, s in zip(one.edges, one.sides, strict=True) if not s]
    return Sight(
        origin=(0, 0),
        floor=floor,
        mouths=shapely.union_all(mouths),
        water=_wet(plan, floor),
        doors=[one.door for one in doorways],
        stairs=level.stairs,
        columns=[one for one in level.columns if floor.intersects(shapely.Point(one))],
        natural=level.natural,
        keys=[(key, middle_of(shape)) for key, shape in plan.spaces.items() if is_place(key)],
        notes=[(one.label, (one.x, one.y)) for one in level.notes],
    )


def uncovered(plan: Plan, known: Sequence[str]) -> Sight | None:
    """`known` has the ids of spaces and of secret doors, in the order of their discovery."""
    spaces = {one: plan.spaces[one] for one in known if one in plan.spaces}
    if not spaces:
        return None
    left, top = (math.floor(one) for one in next(iter(spaces.values())).bounds[:2])
    doorways: dict[str, Doorway] = {}
    mouths = []
    for space in spaces:
        for other, doorway in plan.ways_from(space):
            if doorway and doorway.door.secret and doorway.id not in known:
                continue
            if doorway:
                doorways[doorway.id] = doorway
            if other not in spaces:
                far = doorway.edges[doorway.sides[0] == space] if doorway else None
                mouths.append(far or plan.openings[space][str(other)])
    passages = [
        part
        for one in doorways.values()
        for part, side in zip((one.square, *one.stubs), ("", *one.sides), strict=True)
        if part and (side == "" or side in spaces)
    ]
    floor = _tidy([*spaces.values(), *passages])
    shapely.prepare(floor)

    def moved(shape: BaseGeometry) -> BaseGeometry:
        return measured_from((left, top), shape)

    def seen(x: float, y: float) -> bool:
        return bool(shapely.contains_xy(floor, x, y))

    level = plan.level
    doors = [_as_it_looks(one.door, left, top) for one in doorways.values()]
    stairs = [
        one.model_copy(update={"x": one.x - left, "y": one.y - top})
        for one in level.stairs
        if seen(one.x + 0.5, one.y + 0.5)
    ]
    return Sight(
        origin=(left, top),
        floor=moved(floor),
        mouths=moved(shapely.line_merge(shapely.union_all(mouths)).simplify(0)),
        water=moved(_wet(plan, floor)) if level.water else plan.water,
        doors=sorted(doors, key=lambda one: (one.x, one.y)),
        stairs=sorted(stairs, key=lambda one: (one.x, one.y)),
        columns=sorted((x - left, y - top) for x, y in level.columns if seen(x, y)),
        natural=level.natural,
    )


def measured_from(origin: Spot, shape: BaseGeometry) -> BaseGeometry:
    """Rounded and put in order, since even its last digits would tell where it lay."""
    moved = shapely.transform(shape, lambda points: (points - origin).round(3) + 0.0)
    return shapely.normalize(moved if moved.is_valid else moved.buffer(0))


def without_secrets(plan: Plan) -> Sight | None:
    """All that a party could find without finding a secret door."""
    ways_in = [
        side
        for one in plan.doorways.values()
        if not all(one.sides) and not one.door.secret
        for side in one.sides
        if side
    ]
    flights = (plan.at(one.x + 0.5, one.y + 0.5) for one in plan.level.stairs)
    ways_in += [space for flight in flights for space in flight]
    found = list(dict.fromkeys(ways_in[:1] or list(plan.spaces)[:1]))
    known = set(found)
    for space in found:  # which grows
        for other, doorway in plan.ways_from(space):
            if other and other not in known and not (doorway and doorway.door.secret):
                known.add(other)
                found.append(other)
    return uncovered(plan, found)


def _as_it_looks(door: Door, left: int, top: int) -> Door:
    """Nobody can see that a door is locked, barred or trapped."""
    kind = "door" if door.kind in ("locked", "barred") or door.secret else door.kind
    facing = door.facing
    if kind not in ("steps", "stairs"):
        facing = _SYMMETRICAL.get(facing, facing)
    return Door(x=door.x - left, y=door.y - top, facing=facing, kind=kind, secret=door.secret)


def _wet(plan: Plan, floor: BaseGeometry) -> BaseGeometry:
    """Water that only touches a wall from behind would come out as a line."""
    pools = shapely.MultiPolygon(polygons_in(plan.water.intersection(floor)))
    return pools.simplify(0.0001, preserve_topology=False)


def _tidy(shapes: Sequence[BaseGeometry]) -> BaseGeometry:
    """With no corner left where two shapes met."""
    return shapely.union_all(shapes).simplify(0.0001, preserve_topology=False)
