"""Lays out a floor: where a new room goes, the corridor to it, and its doors.

No two rooms touch, even at a corner, so the rock between them is all one piece, and a corridor can
always be dug from a door to open ground. It passes under another only where it must.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count

from rulesets.engine import Dice
from rulesets.mini_quest.grid import OPPOSITE, STEPS, Direction, Square, beside, distance, rectangle
from rulesets.mini_quest.state import Door, Room

# What a square of corridor costs to dig, over the 1 of plain rock.
BEND = 1
UNDER_A_CORRIDOR = 9
PAST_A_DOOR = 60
ELBOW_ROOM = 5  # squares of rock ahead of a door that are enough for any room


class Plan:
    """The squares that a floor has used so far."""

    def __init__(self, rooms: Sequence[Room]) -> None:
        doors = [door for room in rooms for door in room.doors]
        self.floors = {square for room in rooms for square in room.squares}
        self.costs = {square: UNDER_A_CORRIDOR for room in rooms for square in room.corridor}
        self.costs |= {door.porch: PAST_A_DOOR for door in doors}
        self.taken = self.floors | self.costs.keys()
        self.door_ids = count(len(doors) + 1)


def add_room(
    rooms: list[Room], origin: tuple[Room, Door] | None, size: Square, doors: int, dice: Dice
) -> Room:
    """Put a room of `size` (width, length) behind a door, with up to `doors` further ones."""
    plan = Plan(rooms)
    room = Room(number=len(rooms) + 1, x=0, y=0, width=size[0], length=size[1])
    if origin:
        before, door = origin
        room.corridor, heading, (room.x, room.y) = _dig(plan, door, size, dice)
        inside = beside(room.corridor[-1], heading)
        entrance = Door(id=next(plan.door_ids), at=inside, side=OPPOSITE[heading], to=before.number)
        room.doors.append(entrance)
        door.to = room.number
        plan.taken.update(room.corridor)
    _add_doors(plan, room, doors, dice)
    rooms.append(room)
    return room


def _dig(
    plan: Plan, door: Door, size: Square, dice: Dice
) -> tuple[list[Square], Direction, Square]:
    """The cheapest corridor to a place for the room, its last heading, and the room's corner."""
    shifts = dice.shuffled(range(max(size)))
    plan.taken.discard(door.porch)
    queue: list[tuple[int, list[Square], Direction]] = [(0, [door.porch], door.side)]
    seen = {door.porch}
    while True:
        cost, corridor, heading = heappop(queue)
        end = corridor[-1]
        for turn in (heading, *(one for one in STEPS if one not in (heading, OPPOSITE[heading]))):
            for x, y in _corners(beside(end, turn), turn, size, shifts):
                with_walls = rectangle(x - 1, y - 1, size[0] + 2, size[1] + 2)
                if plan.taken.isdisjoint(with_walls) and set(corridor[:-1]).isdisjoint(with_walls):
                    return corridor, turn, (x, y)
            if (ahead := beside(end, turn)) not in seen and ahead not in plan.floors:
                seen.add(ahead)
                dearer = cost + 1 + plan.costs.get(ahead, 0) + BEND * (turn != heading)
                heappush(queue, (dearer, [*corridor, ahead], turn))


def _corners(
    inside: Square, heading: Direction, size: Square, shifts: Sequence[int]
) -> Iterator[Square]:
    """Each north-west corner that puts `inside` at the room's near wall."""
    (x, y), (width, length) = inside, size
    for shift in shifts:
        if heading in ("north", "south") and shift < width:
            yield x - shift, y if heading == "south" else y - length + 1
        elif heading in ("east", "west") and shift < length:
            yield x if heading == "east" else x - width + 1, y - shift


def _add_doors(plan: Plan, room: Room, wanted: int, dice: Dice) -> None:
    """Doors spread over the walls, and face open ground where they can."""
    squares = room.squares
    walls = [(at, side) for at in squares for side in STEPS if beside(at, side) not in squares]
    walls = dice.shuffled([wall for wall in walls if beside(*wall) not in plan.taken])
    cramped = {wall: _crowding(plan, *wall) for wall in walls}

    def drawbacks(wall: tuple[Square, Direction]) -> int:
        porches = [door.porch for door in room.doors if door.side == wall[1]]
        return cramped[wall] + sum(6 - distance(one, beside(*wall)) for one in porches)

    for _ in range(min(wanted, len(walls))):
        walls.remove(best := min(walls, key=drawbacks))
        room.doors.append(Door(id=next(plan.door_ids), at=best[0], side=best[1]))


def _crowding(plan: Plan, at: Square, side: Direction) -> int:
    steps = range(2, ELBOW_ROOM + 2)
    blocked = (ELBOW_ROOM + 2 - step for step in steps if beside(at, side, step) in plan.taken)
    return next(blocked, 0)
