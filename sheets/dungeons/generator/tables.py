"""The themes, each of which is one file in `themes/`. docs/dungeons.md describes their shape."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict

T = TypeVar("T")


def _lines(text: str) -> list[Any]:
    """A table has a row on each line, and bars between its columns."""
    return [row.split(" | ") if " | " in row else row for row in text.strip().splitlines()]


Rows = Annotated[list[T], BeforeValidator(_lines)]


class Room(NamedTuple):
    name: str
    aloud: str
    note: str  # for the GM: what happens when the players meddle
    nook: str  # where a thing could be hidden, such as "under the altar"


class Creature(NamedTuple):
    name: str  # whose plural adds an s, or es after an s
    build: Literal["small", "middling", "big"]
    attack: str
    manner: str
    doing: str  # several, between semicolons


class Trap(NamedTuple):
    tell: str
    springs: str
    way_round: str


class Person(NamedTuple):
    seen: str
    who: str
    wants: str


class Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Wing(Data):
    """Rooms that belong together, and those who live in them."""

    about: str
    creatures: Rows[Creature]
    rooms: Rows[Room]


class Plot(Data):
    titles: list[str]
    villains: list[str]
    attack: str
    followers: Rows[Creature] = []  # if those who live near the lair would not serve
    reason: str
    truth: str
    doom: str
    seen: str  # read aloud in the last room
    parley: str
    prize: str
    bane: str  # a thing that gives the party an edge
    bane_does: str
    signs: Rows[str]  # read aloud on the way
    confession: str  # a clue to the truth


class Theme(Data):
    name: str
    rank: int
    natural: bool = False  # its walls are a cave's
    by_request: bool = False  # so a seed never picks it
    wet: bool = False  # pools lie about
    note: str = ""
    villages: list[str]
    names: list[str]
    marks: list[str]
    plots: list[Plot]
    wings: list[Wing]
    entrances: Rows[Room]
    vaults: Rows[Room]
    lairs: Rows[Room]
    traps: Rows[Trap]
    people: Rows[Person]
    cracks: Rows[tuple[str, str]]  # what gives a short cut away, and how it opens
    writings: Rows[str]
    valuables: Rows[str]
    wonders: Rows[tuple[str, str]]
    happenings: Rows[str]


@cache
def themes() -> Mapping[str, Theme]:
    files = Path(__file__).with_name("themes").glob("*.toml")
    read = {one.stem: Theme(**tomllib.loads(one.read_text(encoding="utf-8"))) for one in files}
    return dict(sorted(read.items(), key=lambda pair: pair[1].rank))
