"""Whatever the GM can open and tap: an adventure, a note, an encounter, or a rolled row."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from django.db import connection
from django.utils.translation import gettext as _

from rulesets.engine import Unknown
from rulesets.engine.exploration import DRAWN, Drawn
from sheets.adventures import rendering
from sheets.adventures.models import AdventurePicture, TableAdventure
from sheets.adventures.reader import read_passage
from sheets.adventures.reader.buttons import Button
from sheets.adventures.reader.model import Adventure, Known, Passage, Section, Table
from sheets.adventures.reader.rolled import read_rolled
from sheets.adventures.state import library_names
from sheets.base import workers
from sheets.core.access import Sitting
from sheets.core.state import TableState
from sheets.prep.models import Encounter, GmNote, Prepared
from sheets.prep.services import prepared
from sheets.prep.state import Listed, listed_at
from sheets.random_tables.models import RandomTable

Kind: TypeAlias = Literal["adventure", "note", "encounter", "drawn"]
MODELS: dict[Kind, type[Prepared]] = {
    "adventure": TableAdventure,
    "note": GmNote,
    "encounter": Encounter,
}
INTRODUCTION = "introduction"
READ_IN_A_WORKER_FROM = 100_000  # characters


class Names(NamedTuple):
    """What any text at a table may speak of."""

    foes: tuple[str, ...]
    tables: tuple[tuple[str, str], ...]
    traits: tuple[str, ...] = ()

    def known(self) -> Known:
        return Known(foes=self.foes, tables=dict(self.tables), traits=self.traits)


@dataclass(frozen=True, eq=False)
class Text:
    """A text as it was read. All but an adventure have one section, their introduction."""

    id: str
    kind: Kind
    name: str
    version: int
    read: Adventure
    pictures: dict[str, str]  # ids, by name
    about: "Text | None" = None  # the adventure whose places and tables a loose text names

    @property
    def home(self) -> "Text":
        return self.about or self

    def section(self, key: str) -> Section:
        if (section := self.read.sections.get(key)) is None:
            raise Unknown(_("There is no such place in %(name)s.") % {"name": self.name})
        return section

    def button(self, button_id: str) -> Button:
        if (button := self.read.buttons.get(button_id)) is None:
            raise Unknown(_("Those words have changed. Look at the text again."))
        return button

    def table(self, table_id: str) -> Table | None:
        return self.read.tables.get(table_id) or self.home.read.tables.get(table_id)


def names_at(table: TableState) -> Names:
    starters = (foe.name for foe in table.ruleset.character_rules.foes)
    tables = tuple((one.id, one.name) for one in listed_at(table)[RandomTable])
    traits = table.ruleset.adventures.traits if table.ruleset.adventures else ()
    return Names((*library_names(table), *starters), tables, traits)


def adventures_at(table: TableState) -> list[Listed]:
    return listed_at(table)[TableAdventure]


def in_play(table: TableState) -> Listed | None:
    """The adventure that the party is in, or else the newest."""
    adventures, here = adventures_at(table), table.snapshot.game.exploration.here
    entered = (one for one in adventures if here and one.id == here.adventure)
    return next(entered, adventures[-1] if adventures else None)


def find(sitting: Sitting, text_id: str) -> Text:
    prepared.check_gm(sitting.table, sitting.seat)
    if (text := lookup(sitting.table, text_id)) is None:
        raise Unknown(_("There is no such adventure, note or encounter."))
    return text


def find_adventure(sitting: Sitting, adventure_id: str) -> Text:
    prepared.check_gm(sitting.table, sitting.seat)
    text = lookup(sitting.table, adventure_id)
    if text is None or text.kind != "adventure":
        raise Unknown(_("There is no such adventure."))
    return text


def lookup(table: TableState, text_id: str) -> Text | None:
    """Whoever asks. It makes a query only when the text has changed."""
    if text_id == DRAWN:
        if (drawn := table.snapshot.game.exploration.drawn) is None:
            return None
        source = lookup(table, drawn.source) if drawn.source != DRAWN else None
        source = source or _adventure_in_play(table)
        return table.keeper.kept(DRAWN, _drawn, drawn, names_at(table), source)
    for kind, model in MODELS.items():
        for listed in listed_at(table)[model]:
            if listed.id == text_id:
                about = None if kind == "adventure" else _adventure_in_play(table)
                return table.keeper.kept(text_id, _opened, kind, listed, names_at(table), about)
    return None


def _adventure_in_play(table: TableState) -> Text | None:
    listed = in_play(table)
    return lookup(table, listed.id) if listed else None


@lru_cache(maxsize=8)
def read(text: str, names: Names) -> Adventure:
    if len(text) < READ_IN_A_WORKER_FROM or connection.in_atomic_block:
        return rendering.read(text, names.known())
    return workers.run(rendering.read, text, names.known())


@lru_cache(maxsize=64)
def _opened(kind: Kind, listed: Listed, names: Names, about: Text | None) -> Text:
    row = MODELS[kind]._default_manager.filter(pk=listed.id)
    words = row.values_list("text", flat=True).first() or ""  # it may have just been deleted
    if kind != "adventure":
        passage = read_passage(words, _known(names, about), scope="notes")
        return Text(listed.id, kind, listed.name, listed.version, _alone(passage), {}, about)
    pictures = AdventurePicture.objects.filter(adventure_id=listed.id).values_list("name", "id")
    return Text(listed.id, kind, listed.name, listed.version, read(words, names), dict(pictures))


def _drawn(drawn: Drawn, names: Names, source: Text | None) -> Text:
    """A row of a text's own table was read in its context, so that reading is the better."""
    table = source.table(drawn.table) if source else None
    rows = (row.passage for row in (table.rows if table else ()) if row.passage.text == drawn.text)
    about = source.home if source else None
    passage = next(rows, None) or read_rolled(drawn.text, drawn.totals, _known(names, about), DRAWN)
    return Text(DRAWN, "drawn", drawn.name, 0, _alone(passage), {}, about)


def _known(names: Names, about: Text | None) -> Known:
    if about is None:
        return names.known()
    own = about.read.known
    tables = {**dict(names.tables), **own.tables}
    return replace(own, foes=names.foes, tables=tables, traits=names.traits)


def _alone(passage: Passage) -> Adventure:
    whole = Section(
        key=INTRODUCTION, name="", passage=passage, start=0, body=0, end=len(passage.text)
    )
    return Adventure(text=passage.text, title="", introduction=whole, parts=())
