"""donjon's dungeons and caves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from sheets.cartography.level import STEPS, Area, Door, DoorKind, Facing, Level, Note, Stairs
from sheets.cartography.plan import Plan, areas_from, squares
from sheets.cartography.readers import donjon_text
from sheets.cartography.readers.corridors import Cell, corridors
from sheets.cartography.readers.donjon_file import Dungeon, Room, Square
from sheets.cartography.readers.writing import Read

_KINDS: dict[str, DoorKind] = {
    "arch": "arch",
    "door": "door",
    "locked": "locked",
    "trapped": "door",
    "secret": "door",
    "portcullis": "portcullis",
}
_NOOK = 5  # squares deep
_OPPOSITE: dict[Facing, Facing] = {
    "north": "south",
    "south": "north",
    "east": "west",
    "west": "east",
}


def recognises(data: Any) -> bool:
    return isinstance(data, dict) and "cells" in data and "cell_bit" in data


def read(data: Any, prefix: str = "") -> Read:
    dungeon = Dungeon.model_validate(data)
    grid = Grid(dungeon)
    rooms = {f"{prefix}{room.id}": room for room in dungeon.rooms if room}
    natural = not any(room.shape for room in rooms.values())
    if natural:
        grid.widen_rooms()
    doors = {(door.x, door.y): door for door in _doors(dungeon, grid)}
    areas = [area for key, room in rooms.items() for area in _areas(key, room, grid)]
    in_rooms = {cell for room in rooms.values() for cell in grid.of_room[room.id]}
    passages = grid.floor - in_rooms - doors.keys()
    flights, features = dungeon.stairs or [], dungeon.corridor_features or {}
    marks = [(letter, mark) for letter in sorted(features) for mark in features[letter].marks]
    marked = grid.placed([mark for _letter, mark in marks], "corridor")
    level = Level(
        areas=[*areas, *corridors(passages, list(doors.values()), natural=natural)],
        doors=list(doors.values()),
        stairs=[
            Stairs(x=x, y=y, facing=_OPPOSITE[one.dir], up=one.key == "up")
            for one, (x, y) in zip(
                flights, grid.placed(flights, "stair_up", "stair_down"), strict=True
            )
        ],
        notes=[
            Note(x=x + 0.5, y=y + 0.5, label=letter[:3])
            for (letter, _mark), (x, y) in zip(marks, marked, strict=True)
        ],
        natural=natural,
    )
    text = donjon_text.text_of(dungeon, rooms, Plan(level))
    return Read(level, dungeon.settings.name or "", text)


class Grid:
    """The cells, counted as the rooms and doors count them: without any padding."""

    def __init__(self, dungeon: Dungeon) -> None:
        settings, rows, self.bits = dungeon.settings, dungeon.cells, dungeon.cell_bit
        top = left = 0
        if settings.bleed and settings.n_rows:
            top = (len(rows) - settings.n_rows) // 2
            left = (len(rows[0]) - settings.n_cols) // 2 if settings.n_cols else top
        self.padding = left, top
        self.masks = {
            (x - left, y - top): mask for y, row in enumerate(rows) for x, mask in enumerate(row)
        }
        self.floor = {cell for cell in self.masks if self.has(cell, "room", "corridor")}
        self.of_room: dict[int, list[Cell]] = defaultdict(list)
        ids = self.bits.get("room_id", 0)
        for cell in sorted(self.floor):
            if ids and self.has(cell, "room"):
                self.of_room[(self.masks[cell] & ids) // (ids & -ids)].append(cell)

    def widen_rooms(self) -> None:
        """A cave's nooks are marked as corridor, though whoever stands in it sees them."""
        spare = self.floor.difference(*self.of_room.values())
        edges = {room: list(cells) for room, cells in self.of_room.items()}
        for _step in range(_NOOK):
            for room, edge in edges.items():
                beside = {(x + dx, y + dy) for x, y in edge for dx, dy in STEPS.values()}
                edges[room] = sorted(beside & spare)
                spare.difference_update(edges[room])
                self.of_room[room] += edges[room]

    def placed(self, spots: Sequence[Square], *names: str) -> list[Cell]:
        """Marks may be counted with the padding. The cells that they fall on tell which it is."""
        readings = (
            [(one.col - left, one.row - top) for one in spots]
            for left, top in (self.padding, (0, 0))
        )
        return max(readings, key=lambda cells: sum(self.has(cell, *names) for cell in cells))

    def has(self, cell: Cell, *names: str) -> bool:
        return any(self.masks.get(cell, 0) & self.bits.get(name, 0) for name in names)


def _areas(key: str, room: Room, grid: Grid) -> list[Area]:
    box = room.west, room.north, room.east - room.west + 1, room.south - room.north + 1
    if room.shape == "circle":
        return [Area.round(*box, key)]
    if room.shape == "polygon" and room.polygon:
        return [Area.round(*box, key, room.polygon)]
    if cells := grid.of_room[room.id]:
        return areas_from(squares(cells), key)
    return [Area.box(*box, key)] if room.shape else []


def _doors(dungeon: Dungeon, grid: Grid) -> Iterator[Door]:
    """A later door takes the place of an earlier one on its square."""
    for x, y in sorted(grid.masks):
        if kinds := [kind for kind in _KINDS if grid.has((x, y), kind)]:
            across = {(x - 1, y), (x + 1, y)} <= grid.floor
            yield _door(x, y, "east" if across else "south", kinds)
    for room in filter(None, dungeon.rooms):
        for facing, doors in sorted((room.doors or {}).items()):
            for one in doors:
                kinds = [one.type, *["trapped"] * bool(one.trap)]
                yield _door(one.col, one.row, facing, kinds)
    for way in dungeon.egress or ():
        (dx, dy), x, y = STEPS[way.dir], way.col, way.row
        while (x + dx, y + dy) in grid.floor:
            x, y = x + dx, y + dy
        if not grid.has((x, y), *_KINDS):
            ahead = grid.has((x, y), "room") or (x - dx, y - dy) not in grid.floor
            yield Door(x=x + dx * ahead, y=y + dy * ahead, facing=way.dir, kind="open")


def _door(x: int, y: int, facing: Facing, kinds: list[str]) -> Door:
    kind, secret, trapped = _KINDS.get(kinds[0], "door"), "secret" in kinds, "trapped" in kinds
    return Door(x=x, y=y, facing=facing, kind=kind, secret=secret, trapped=trapped)
