"""donjon's key, put in words that the adventure's reader is sure of."""

import re
from collections.abc import Iterator, Mapping

from sheets.cartography.level import STEPS
from sheets.cartography.plan import Plan
from sheets.cartography.readers import writing
from sheets.cartography.readers.donjon_file import Detail, Dungeon, Room
from sheets.cartography.readers.writing import plain, sentence

_DIVIDER = "--"
_MONSTER = re.compile(
    r"(?:^|(?<=\) and )|(?<=\), ))(?:(\d{1,3}) x )?([^();\"]{2,60}?) \((cr [^()]*)\)"
)
_SIDES = {3: "Three", 4: "Four", 5: "Five", 6: "Six", 7: "Seven", 8: "Eight"}


def text_of(dungeon: Dungeon, rooms: Mapping[str, Room], plan: Plan) -> str:
    details = {name: said for name, said in sorted((dungeon.details or {}).items()) if said}
    parts = [sentence(str(details.pop("history", "")))]
    facts = (f"- {plain(name.capitalize())}: {sentence(str(one))}" for name, one in details.items())
    parts.append("\n".join(facts))
    entrance = next((key for key in rooms if writing.leads_outside(plan, key)), None)
    for key, room in rooms.items():
        name = writing.ENTRANCE if key == entrance else _name(room)
        paragraphs = [*_contents(room), *_stairs(plan, key), *_doors(room)]
        parts.append(writing.place(key, name, [*paragraphs, writing.exits(plan, key)]))
    if features := dungeon.corridor_features:
        parts += ["## Corridor features", "Each letter is on the map."]
        parts += [
            f"At “{plain(mark)}”: {sentence(features[mark].detail)}" for mark in sorted(features)
        ]
    wandering = dungeon.wandering_monsters or {}
    if rows := [wandering[number] for number in writing.numbered(wandering)]:
        parts.append(f"## Wandering monsters (d{len(rows)})")
        parts.append("\n".join(f"{n}. {_monsters(row)}" for n, row in enumerate(rows, 1)))
    return "\n\n".join(filter(None, parts))


def _name(room: Room) -> str:
    """Players hear it, so it says nothing of what is there."""
    short, long = sorted((room.east - room.west + 1, room.south - room.north + 1))
    if not room.shape:
        return "Cavern"
    if room.shape == "circle":
        return "Round chamber"
    if room.shape == "polygon":
        return f"{_SIDES.get(room.polygon or 0, 'Many')}-sided chamber"
    if long >= 2 * short:
        return "Gallery"
    return "Hall" if short * long >= 35 else "Chamber" if short * long > 9 else "Small room"


def _contents(room: Room) -> Iterator[str]:
    detail = (room.contents and room.contents.detail) or Detail()
    if room.shape:
        yield f"{(room.east - room.west + 1) * 10} by {(room.south - room.north + 1) * 10} feet."
    yield from map(sentence, detail.room_features)
    for line in detail.monster:
        if line != _DIVIDER:
            yield _treasure(line) if line.startswith("Treasure") else _monsters(line)
    yield from (f"Trap: {sentence(line)}" for line in detail.trap if line != _DIVIDER)
    found = False
    for line in detail.hidden_treasure:
        if line != _DIVIDER:
            yield _treasure(f"Treasure: {line}") if found else sentence(line)
        found = found or line == _DIVIDER
    if detail == Detail():
        yield "Empty."


def _treasure(line: str) -> str:
    return sentence(re.sub(r"\b(\d+) x ", r"\1 ", line.replace(";", ",")))


def _monsters(line: str) -> str:
    """They are marked as one fight, since a name with no numbers would not be taken for a foe."""
    line = sentence(line)
    if not (found := list(_MONSTER.finditer(line))):
        return line
    words = " and ".join(f"{one[1] or 1} {one[2]}" for one in found)
    sources = "; ".join(one[3] for one in found)
    return (
        f'{line[: found[0].start()]}[{words}](#foes "{words}") ({sources}){line[found[-1].end() :]}'
    )


def _stairs(plan: Plan, key: str) -> Iterator[str]:
    for one in plan.level.stairs:
        if key in plan.at(one.x + 0.5, one.y + 0.5):
            yield f"Stairs go {'up' if one.up else 'down'}."


def _doors(room: Room) -> Iterator[str]:
    lines = [
        " ".join(
            [
                f"- {facing.capitalize()}: {sentence(door.desc or door.type)}",
                *([sentence(door.secret)] if door.secret else []),
                *([f"Trap: {sentence(door.trap)}"] if door.trap else []),
            ]
        )
        for facing in STEPS
        for door in (room.doors or {}).get(facing, ())
    ]
    yield "\n".join(lines)
