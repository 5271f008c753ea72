"""The shape of a table file. It is a promise: change it only with a new `VERSION`."""

from functools import cache
from types import GenericAlias
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints, create_model

from rulesets.engine import Document, Model, Name
from rulesets.engine.fields import clean_line, clean_text
from rulesets.engine.files import Notes
from rulesets.engine.rpg.facts import Fact
from sheets.archives import limits
from sheets.characters.services.stays import Change
from sheets.core.file_sections import MAX_ALL_SEATS, SECTIONS, Id, Picture, Time
from sheets.journal.models import Night
from sheets.prep.services.library import MAX_FOES

FORMAT = "gmtools-table"
VERSION = 2


class SavedSeat(Model):
    id: Id
    name: Name
    role: Literal["gm", "player", "onlooker"]
    created: Time
    tv: bool = False
    real_dice: bool = False
    heroes_only: bool = False
    removed: bool = False


class SavedChange(Change):
    time: Time


class SavedStay(Model):
    place: Name
    ended: Time
    changes: list[SavedChange]


class SavedCharacter(Model):
    document: Document
    archived: bool = False
    notes: Notes = ""
    private_notes: Notes = Field("", description="The GM's own; never a player's.")
    portrait: Picture = None
    stays: list[SavedStay] = Field([], description="Its history at the tables that it has left.")


class SavedEntry(Model):
    id: Id
    seat: Id | None = None
    action: Annotated[str, StringConstraints(max_length=60), AfterValidator(clean_line)]
    time: Time
    undone: bool = False
    events: list[Document]
    facts: list[Fact] = Field([], description="What it adds to its night's recap.")


class SavedNight(Model):
    number: int = Field(ge=1, le=limits.MAX_NIGHTS)
    title: Annotated[str, StringConstraints(max_length=80), AfterValidator(clean_line)] = ""
    first: Id
    last: Id | None = None
    written: Annotated[str, Field(max_length=Night.LONGEST_RECAP), AfterValidator(clean_text)] = ""


class TableFile(Model):
    """Without the sections that features add."""

    format: Literal["gmtools-table"]
    version: int
    ruleset: str
    game_file: str = Field("", description="The text of its game, if that is not installed.")
    name: Name
    created: Time
    game: Document
    seats: list[SavedSeat] = Field(max_length=MAX_ALL_SEATS)
    characters: list[SavedCharacter] = Field([], max_length=limits.MAX_ALL_CHARACTERS)
    library: list[Document] = Field([], max_length=MAX_FOES)
    nights: list[SavedNight] = Field([], max_length=limits.MAX_NIGHTS)
    log: list[SavedEntry] = Field([], max_length=limits.MAX_ENTRIES)


@cache
def with_sections() -> type[TableFile]:
    fields: dict[str, Any] = {
        one.name: (GenericAlias(list, one.record), Field([], max_length=one.limit))
        for one in SECTIONS
    }
    return create_model("TableFile", __base__=TableFile, **fields)
