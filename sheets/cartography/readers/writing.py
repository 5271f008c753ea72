"""The Markdown that goes with a map. It is the adventure's own text from then on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from rulesets.engine.fields import clean_line
from sheets.cartography.level import STEPS, Level
from sheets.cartography.plan import Doorway, Plan, is_place

ENTRANCE = "Entrance"  # the name of the place by which a party comes in
UNNAMED = "Unnamed place"  # which the players are never told
_DOORS = {
    "open": "opening",
    "arch": "archway",
    "door": "door",
    "double": "double door",
    "locked": "locked door",
    "barred": "barred door",
    "portcullis": "portcullis",
    "steps": "steps",
    "stairs": "stairs",
}
_COMPASS = {step: name for name, step in STEPS.items()}


class Foreign(BaseModel):
    """A part of another program's file. What we do not use is ignored."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)


class Read(NamedTuple):
    level: Level
    title: str
    text: str  # without the title
    picture: bytes | None = None


def plain(words: str) -> str:
    """On one line, and with nothing in it that Markdown would act on."""
    line = re.sub(r"([\\`*_\[\]<>|])", r"\\\1", clean_line(" ".join(words.split())))
    return re.sub(r"^(\d*)([#+=~-]|(?<=\d)[.)](?= ))", r"\1\\\2", line)


def sentence(words: str) -> str:
    line = plain(words)
    return line if not line or line.rstrip('"”').endswith((".", "!", "?")) else f"{line}."


def place(key: str, name: str, paragraphs: Sequence[str]) -> str:
    return "\n\n".join([f"## {key}. {name}", *filter(None, paragraphs)])


def exits(plan: Plan, key: str) -> str:
    ways = []
    for other, doorway in plan.ways_from(key):
        by = f"{door_name(doorway)} {heading(doorway, key)}" if doorway else "passage"
        ends = dict(_ends(plan, key, other)) if other else {None: False}
        for end, secret in ends.items():
            hidden = " and a secret door" if secret and not by.startswith("secret") else ""
            by_way = "passage" if hidden and not doorway else by
            ways.append(f"{by_way}{hidden} to {end}" if end else f"{by_way}{hidden} leads outside")
        if not ends and doorway:
            ways.append(f"{by} into a dead end")
    return f"Exits: {'; '.join(dict.fromkeys(ways))}." if ways else ""


def leads_outside(plan: Plan, key: str) -> bool:
    """With no secret door on the way."""
    return any(
        other is None or (None, False) in _ends(plan, key, other)
        for other, doorway in plan.ways_from(key)
        if not (doorway and doorway.door.secret)
    )


def door_name(doorway: Doorway) -> str:
    return "secret door" if doorway.door.secret else _DOORS[doorway.door.kind]


def heading(doorway: Doorway, space: str) -> str:
    (dx, dy), way = STEPS[doorway.door.facing], 1 if doorway.sides[0] == space else -1
    return _COMPASS[dx * way, dy * way]


def _ends(plan: Plan, start: str, first: str) -> Iterator[tuple[str | None, bool]]:
    """The places that a way leads to through corridors, and whether by a secret door only."""
    seen: set[str | None] = {start}
    open_ways: list[str | None] = [first]
    secret_ways: list[str | None] = []
    for secret, queue in ((False, open_ways), (True, secret_ways)):
        for space in queue:  # which grows
            if space in seen:
                continue
            seen.add(space)
            if space is None or is_place(space):
                yield space, secret
                continue
            for other, doorway in plan.ways_from(space):
                (secret_ways if doorway and doorway.door.secret else queue).append(other)


def numbered(names: Mapping[str, str]) -> list[str]:
    """Keys in the order in which people count."""
    return sorted(names, key=lambda key: (len(key), key))
