"""The shape of a table file. It is a promise: change it only with a new `VERSION`."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field, StringConstraints

from rulesets.engine import Document, Model, Name
from rulesets.engine.fields import clean_line, clean_text
from rulesets.engine.files import Notes
from rulesets.engine.rpg.facts import Fact
from rulesets.engine.rpg.foes import MAX_HANDFUL
from sheets.archives import limits
from sheets.base.ids import ID_PATTERN
from sheets.characters.services.stays import Change
from sheets.prep.services.encounters import MAX_KINDS
from sheets.prep.services.library import MAX_FOES
from sheets.prep.services.prepared import MAX_OF_A_KIND

FORMAT = "gmtools-table"
VERSION = 2


def _in_utc(time: datetime) -> datetime:
    if not 1970 <= time.year < 3000:
        raise ValueError(_("this must be a time from 1970 to 2999"))
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


Id = Annotated[str, StringConstraints(pattern=f"^{ID_PATTERN}$")]
Time = Annotated[datetime, AfterValidator(_in_utc)]
Picture = Annotated[str | None, Field(description="An image file, in Base64.")]


class SavedSeat(Model):
    id: Id
    name: Name
    role: Literal["gm", "player", "onlooker"]
    created: Time
    tv: bool = False
    real_dice: bool = False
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


class SavedText(Model):
    name: Name
    text: Annotated[str, AfterValidator(clean_text)] = ""
    created: Time


class SavedRandomTable(SavedText):
    notice: Annotated[str, Field(max_length=200), AfterValidator(clean_text)] = ""


class SavedFoes(Model):
    file: Document
    count: int = Field(ge=0, le=MAX_HANDFUL)
    dice: Annotated[str, StringConstraints(max_length=20)] = ""
    hidden: bool = False


class SavedEncounter(SavedText):
    id: Id | None = None  # the NPCs that it brought on name it
    foes: list[SavedFoes] = Field([], max_length=MAX_KINDS)


class SavedHandout(SavedText):
    picture: Picture = None
    shown_to_all: bool = False
    shown_to: list[Id] = Field([], max_length=limits.MAX_ALL_SEATS)
    shown_at: Time | None = None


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


class TableFile(Model):
    format: Literal["gmtools-table"]
    version: int
    ruleset: str
    name: Name
    created: Time
    game: Document
    seats: list[SavedSeat] = Field(max_length=limits.MAX_ALL_SEATS)
    characters: list[SavedCharacter] = Field([], max_length=limits.MAX_ALL_CHARACTERS)
    library: list[Document] = Field([], max_length=MAX_FOES)
    encounters: list[SavedEncounter] = Field([], max_length=MAX_OF_A_KIND)
    random_tables: list[SavedRandomTable] = Field([], max_length=MAX_OF_A_KIND)
    handouts: list[SavedHandout] = Field([], max_length=MAX_OF_A_KIND)
    gm_notes: list[SavedText] = Field([], max_length=MAX_OF_A_KIND)
    nights: list[SavedNight] = Field([], max_length=limits.MAX_NIGHTS)
    log: list[SavedEntry] = Field([], max_length=limits.MAX_ENTRIES)
