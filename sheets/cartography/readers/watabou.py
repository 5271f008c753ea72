"""Watabou's One Page Dungeon."""

import re
from itertools import count
from typing import Annotated, Any

from pydantic import Field

from sheets.cartography.level import STEPS, Area, Coordinate, Door, DoorKind, Level, Whole
from sheets.cartography.plan import Plan
from sheets.cartography.readers import writing
from sheets.cartography.readers.corridors import corridors
from sheets.cartography.readers.writing import Foreign, Read

_KINDS: dict[int, DoorKind] = {
    0: "open",
    2: "arch",
    3: "stairs",
    4: "portcullis",
    5: "double",
    7: "barred",
    8: "stairs",
    9: "steps",
}
_ENTRANCE, _SECRET = 3, 6
_FACINGS = {step: name for name, step in STEPS.items()}
Size = Annotated[int, Field(ge=1, le=250)]


class Spot(Foreign):
    x: Coordinate
    y: Coordinate


class Square(Foreign):
    x: Whole
    y: Whole


class Rect(Square):
    w: Size
    h: Size
    rotunda: bool = False
    ending: bool = False

    def holds(self, spot: Spot) -> bool:
        return self.x <= spot.x <= self.x + self.w and self.y <= spot.y <= self.y + self.h


class TheirDoor(Square):
    dir: Square
    type: int = 1


class TheirNote(Foreign):
    text: str = Field("", max_length=5_000)
    ref: str = ""
    pos: Spot


class Dungeon(Foreign):
    title: str | None = None
    story: str | None = None
    rects: list[Rect] = Field(max_length=2_000)
    doors: list[TheirDoor] = Field([], max_length=1_000)
    notes: list[TheirNote] = Field([], max_length=500)
    columns: list[Spot] = Field([], max_length=5_000)
    water: list[Square] = Field([], max_length=20_000)


def recognises(data: Any) -> bool:
    return isinstance(data, dict) and "rects" in data


def read(data: Any, prefix: str = "") -> Read:
    dungeon = Dungeon.model_validate(data)
    doors = [
        Door(
            x=one.x,
            y=one.y,
            facing=_FACINGS.get((one.dir.x, one.dir.y), "north"),
            kind=_KINDS.get(one.type, "door"),
            secret=one.type == _SECRET,
        )
        for one in dungeon.doors
    ]
    taken = {(door.x, door.y, 1, 1) for door in doors}
    rects = [one for one in dungeon.rects if (one.x, one.y, one.w, one.h) not in taken]
    notes: dict[int | None, list[TheirNote]] = {}
    for note in dungeon.notes:
        home = next((n for n, rect in enumerate(rects) if rect.holds(note.pos)), None)
        notes.setdefault(home, []).append(note)
    keys = {n: prefix + key for n, key in _keys(rects, notes).items()}
    rooms = [
        (Area.round if rects[n].rotunda else Area.box)(
            rects[n].x, rects[n].y, rects[n].w, rects[n].h, key
        )
        for n, key in keys.items()
    ]
    cells = {
        (one.x + across, one.y + down)
        for n, one in enumerate(rects)
        if n not in keys
        for across in range(one.w)
        for down in range(one.h)
    }
    level = Level(
        areas=[*rooms, *corridors(cells, doors)],
        doors=doors,
        columns=[(one.x, one.y) for one in dungeon.columns],
        water=[(one.x, one.y) for one in dungeon.water],
    )
    plan = Plan(level)
    entrances = {f"!{one.x},{one.y}" for one in dungeon.doors if one.type == _ENTRANCE}
    places = {
        key: writing.place(
            key,
            _name(plan, key, rects[n], entrances),
            [
                _look(plan, key, rects[n]),
                *(writing.sentence(note.text) for note in notes.get(n, ())),
                writing.exits(plan, key),
            ],
        )
        for n, key in keys.items()
    }
    opening = [dungeon.story or "", *(note.text for note in notes.get(None, ()))]
    text = [*map(writing.sentence, opening), *(places[key] for key in writing.numbered(places))]
    return Read(level, dungeon.title or "", "\n\n".join(filter(None, text)))


def _keys(rects: list[Rect], notes: dict[int | None, list[TheirNote]]) -> dict[int, str]:
    """A room with a note keeps its number, as on Watabou's own picture. The rest follow."""
    keys: dict[int, str] = {}
    for n, (note, *_others) in notes.items():
        if n is not None and re.fullmatch("[1-9][0-9]{0,2}", note.ref):
            keys |= {} if note.ref in keys.values() else {n: note.ref}
    taken = set(keys.values())
    spare = (str(number) for number in count(1) if str(number) not in taken)
    rooms = [n for n, rect in enumerate(rects) if min(rect.w, rect.h) > 1 or n in notes]
    return {n: keys.get(n) or next(spare) for n in rooms}


def _name(plan: Plan, key: str, rect: Rect, entrances: set[str]) -> str:
    """Players hear it, so it says only what they can see."""
    if any(doorway and doorway.id in entrances for _to, doorway in plan.ways_from(key)):
        return writing.ENTRANCE
    short, long = sorted((rect.w, rect.h))
    shape = next(
        name
        for name, fits in (
            ("rotunda", rect.rotunda),
            ("passage", short == 1),
            ("gallery", long >= 2 * short),
            ("hall", short * long >= 24),
            ("chamber", short * long >= 12),
            ("room", True),
        )
        if fits
    )
    kinds = ["pillared"] * (key in plan.pillared) + ["flooded"] * (_wet(plan, key) > 0.4)
    kinds += ["inner"] * rect.ending + ["small"] * (shape == "room")
    return " ".join([*kinds[:1], shape]).capitalize()


def _look(plan: Plan, key: str, rect: Rect) -> str:
    size = f"Round, {rect.w} squares across" if rect.rotunda else f"{rect.w} by {rect.h} squares"
    wet = _wet(plan, key)
    water = "Water covers the floor." if wet > 0.9 else "Water lies on part of the floor."
    columns = ", with columns" if key in plan.pillared else ""
    return f"{size}{columns}. {water if wet else ''}".strip()


def _wet(plan: Plan, key: str) -> float:
    return plan.water.intersection(plan.spaces[key]).area / plan.spaces[key].area
