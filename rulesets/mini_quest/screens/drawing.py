"""The floor as shapes for an SVG: all of it, or the adventurer's room from close by."""

from rulesets.engine import Document
from rulesets.mini_quest.grid import STEPS, Square
from rulesets.mini_quest.rooms import contents
from rulesets.mini_quest.state import Door, Room, Run

UNIT = 20  # a square's side
HALF = UNIT // 2
CLOSE_UP = 6  # squares across: the largest room, and a square beyond each wall
SMALLEST_MAP = 16
CLOSEST = 28  # pixels to a square, at which a door on the map is a 44 px target
LARGE_MAP = 28  # squares across, from which a zoom half way is closer than the whole floor


def centre(square: Square) -> Square:
    return square[0] * UNIT + HALF, square[1] * UNIT + HALF


def threshold(door: Door) -> Square:
    (x, y), (across, down) = centre(door.at), STEPS[door.side]
    return x + across * HALF, y + down * HALF


def spot(square: Square) -> Document:
    x, y = centre(square)
    return {"x": x, "y": y}


def outline(room: Room) -> Document:
    return {"x": room.x * UNIT, "y": room.y * UNIT, "w": room.width * UNIT, "h": room.length * UNIT}


def door_shape(door: Door) -> Document:
    """Drawn as if in a north wall, then turned."""
    x, y = threshold(door)
    return {"x": x, "y": y, "turn": 90 * list(STEPS).index(door.side), "to": door.to}


def corridor(run: Run, room: Room) -> str:
    """An SVG path from the door that led to the room, to the room's own."""
    entrance = room.doors[0]
    assert entrance.to is not None
    origin = next(door for door in run.rooms[entrance.to - 1].doors if door.to == room.number)
    points = [threshold(origin), *map(centre, room.corridor), threshold(entrance)]
    return "M" + "L".join(f"{x} {y}" for x, y in points)


def close_up(run: Run) -> Document:
    room, side = run.here, CLOSE_UP * UNIT
    shape = outline(room)
    left, top = shape["x"] + (shape["w"] - side) // 2, shape["y"] + (shape["h"] - side) // 2
    return {
        "box": f"{left} {top} {side} {side}",
        "room": shape,
        "middle": (left + side // 2, top + side // 2),
        "corner": (left, top),
    }


def landmark(room: Room) -> str:
    if room.kind == "sanctum":
        return "heart-off" if room.rested else "heart"
    return "stairs" if room.kind == "boss" else ""


def _emblem(room: Room) -> str:
    if room.monsters:
        return "crown" if room.kind == "boss" else "skull"
    return landmark(room) or ("package" if room.chests else "backpack" if room.items else "")


def _room(room: Room) -> Document:
    shape = outline(room)
    return {
        **shape,
        "number": room.number,
        "kind": room.kind,
        "emblem": _emblem(room),
        "holds": contents(room),
        "half": 8 if min(room.width, room.length) == 1 else 14,  # of the emblem
        "cx": shape["x"] + shape["w"] // 2,
        "cy": shape["y"] + shape["h"] // 2,
    }


def whole_floor(run: Run, zoom: int) -> Document:
    squares = [square for room in run.rooms for square in (*room.squares, *room.corridor)]
    doors = [door for room in run.rooms for door in room.doors]
    (left, width), (top, height) = (_span(axis) for axis in zip(*squares, strict=True))
    return {
        "box": f"{left} {top} {width} {height}",
        "zoom": _zoomed(zoom, width // UNIT, height // UNIT),
        "rooms": [_room(room) for room in run.rooms],
        "corridors": [corridor(run, room) for room in run.rooms if room.corridor],
        "gaps": _doors([door for door in doors if door.to], 4),
        "leaves": _doors([door for door in doors if not door.to], 6),
    }


def _zoomed(wanted: int, across: int, down: int) -> Document:
    """A zoom is pixels to a square, or 0 to fit the whole floor in its frame."""
    steps = [0, CLOSEST // 2, CLOSEST] if max(across, down) >= LARGE_MAP else [0, CLOSEST]
    at = next((at for at, step in enumerate(steps) if step >= wanted), 0)
    return {
        "width": across * steps[at],
        "height": down * steps[at],
        "closer": steps[min(at + 1, len(steps) - 1)],
        "further": steps[max(at - 1, 0)],
        "closest": steps[at] == CLOSEST,
    }


def _doors(doors: list[Door], half_width: int) -> str:
    """One SVG path for them all, as a large floor has hundreds."""
    path = []
    for door in doors:
        x, y = threshold(door)
        across, down = (half_width, 4) if door.side in ("north", "south") else (4, half_width)
        path.append(f"M{x - across} {y - down}H{x + across}V{y + down}H{x - across}Z")
    return "".join(path)


def _span(places: tuple[int, ...]) -> tuple[int, int]:
    """Where the picture starts on one axis, and how far it goes."""
    used = max(places) + 1 - min(places)
    shown = max(used + 3, SMALLEST_MAP)
    return min(places) * UNIT - (shown - used) * HALF, shown * UNIT
