"""An untrusted table file becomes rows that are safe to store. Nothing here queries."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import Model
from django.utils.translation import gettext as _
from pydantic_core import to_json

from rulesets.engine import Document, Event, Malformed, Seat, validated
from rulesets.engine.documents import TABLE, dump, load_character, load_game, load_table
from rulesets.engine.game import MAX_CHARACTERS
from rulesets.engine.integrity import check_references
from rulesets.engine.offers import view_as_data
from rulesets.engine.refusals import TooLarge
from rulesets.engine.registry import game_from_text, get_ruleset, is_from_file
from rulesets.engine.views import Snapshot
from sheets.archives import limits
from sheets.archives.parsing import at, parse
from sheets.archives.renaming import NewIds
from sheets.archives.table_file import TableFile
from sheets.base import uploads
from sheets.base.encoded_pictures import PictureReader
from sheets.characters.models import Portrait, Stay
from sheets.core import log, models, recaps
from sheets.core.file_sections import SECTIONS
from sheets.core.models import Note
from sheets.prep.file_sections import checked_foe
from sheets.seats.services.seats import MAX_SEATS


class EntryRow(NamedTuple):
    key: str
    seat_id: str | None
    action: str
    created: datetime
    undone: bool
    events: str
    readers: str
    characters: str
    facts: str


class NightRow(NamedTuple):
    number: int
    title: str
    first: str  # the key of an entry
    last: str | None
    written: str


@dataclass
class Checked:
    """Unsaved, under new ids."""

    table: models.Table
    game_file: str = ""
    seats: list[models.Seat] = field(default_factory=list)
    others: list[Model] = field(default_factory=list)  # each after the rows that it refers to
    entries: list[EntryRow] = field(default_factory=list)
    nights: list[NightRow] = field(default_factory=list)
    library: list[Document] = field(default_factory=list)

    @property
    def gm(self) -> models.Seat:
        return next(seat for seat in self.seats if seat.host)


def check(content: bytes) -> Checked:
    return _Checker(parse(content)).checked()


@contextmanager
def _tried_out() -> Iterator[None]:
    """Only the rules know what their own data must hold, so they are asked to show it."""
    try:
        yield
    except (LookupError, ValueError, TypeError, AttributeError) as error:
        raise Malformed(
            _("Its parts do not fit together (%(error)s).") % {"error": f"{error!r:.80}"}
        ) from None


class _Checker:
    def __init__(self, file: TableFile) -> None:
        self.file = file
        brought = file.game_file or is_from_file(file.ruleset.strip().lower())
        self.ruleset = (
            game_from_text(file.game_file, file.ruleset) if brought else get_ruleset(file.ruleset)
        )
        if not self.ruleset.is_rpg:
            raise Malformed(
                _("%(game)s has no GM, so it has no table files.") % {"game": self.ruleset.name}
            )
        self.ids = NewIds()
        self.seat_ids = {seat.id for seat in file.seats}
        self.table = models.Table(name=file.name, ruleset=self.ruleset.id, created=file.created)
        self.result = Checked(self.table, file.game_file)
        self.pictures = PictureReader()

    def checked(self) -> Checked:
        with at("seats"):
            self.ids.declare(seat.id for seat in self.file.seats)
            self._seats()
        with at("characters"):
            self.ids.declare(one.document.get("id") for one in self.file.characters)
        with at("log"):
            self.ids.declare(entry.id for entry in self.file.log)
        for section in SECTIONS:
            with at(section.name):
                records = getattr(self.file, section.name)
                self.ids.declare(filter(None, map(section.own_id, records)))
        self._log()
        self._nights()
        self._game(self._characters())
        self._sections()
        return self.result

    def _seats(self) -> None:
        present = [seat for seat in self.file.seats if not seat.removed]
        if [(seat.removed, seat.tv) for seat in self.file.seats if seat.role == "gm"] != [(0, 0)]:
            raise Malformed(_("There must be exactly one GM, who is still at the table."))
        if len(present) > MAX_SEATS:
            raise TooLarge(_("A table has %(limit)s seats at most.") % {"limit": MAX_SEATS})
        for saved in self.file.seats:
            if saved.tv and saved.role != "onlooker":
                raise Malformed(
                    _("%(name)s is a TV, so it must be an onlooker.") % {"name": saved.name}
                )
            fields = saved.model_dump() | {"id": self.ids[saved.id], "host": saved.role == "gm"}
            if saved.tv:  # its link does not travel, and the GM makes a new one
                fields["removed"] = True
            self.result.seats.append(models.Seat(table_id=self.table.id, **fields))

    def new_id(self, old_id: str) -> str:
        return self.ids[old_id]

    def holds(self, model: type[Model], new_id: str) -> bool:
        return any(isinstance(row, model) and row.pk == new_id for row in self.result.others)

    def seat(self, old_id: str) -> str:
        if old_id not in self.seat_ids:
            raise Malformed(_("There is no seat %(id)s in the file.") % {"id": old_id})
        return self.ids[old_id]

    def renamed(self, document: object) -> str:
        text = to_json(document)
        if len(text) > limits.MAX_DOCUMENT_BYTES:
            raise TooLarge(
                _("It can take %(megabytes)s MB at most.")
                % {"megabytes": limits.MAX_DOCUMENT_BYTES // 10**6}
            )
        return self.ids.within(text.decode())

    def _log(self) -> None:
        for place, entry in enumerate(self.file.log):
            with at("log", place):
                for event in (validated(Event, one) for one in entry.events):
                    rollers = [roll.roller for roll in event.rolls if roll.roller]
                    audience = [*event.audience.seats, *event.audience.but]
                    self.ids.mention([*event.characters, *rollers, *audience])
                events = [validated(Event, one) for one in json.loads(self.renamed(entry.events))]
                self.ids.mention(fact.character for fact in entry.facts if fact.character)
                row = EntryRow(
                    self.ids[entry.id],
                    entry.seat and self.seat(entry.seat),
                    entry.action,
                    entry.time,
                    entry.undone,
                    log.dump_events(events),
                    log.readers_of(events),
                    log.characters_of(events),
                    self.ids.within(recaps.dump_facts(entry.facts)),
                )
                self.result.entries.append(row)

    def _nights(self) -> None:
        places = {entry.id: place for place, entry in enumerate(self.file.log)}
        numbers: set[int] = set()
        latest = max((night.number for night in self.file.nights), default=0)
        for place, night in enumerate(self.file.nights):
            with at("nights", place):
                if night.number in numbers:
                    raise Malformed(
                        _("There are two nights numbered %(number)s.") % {"number": night.number}
                    )
                numbers.add(night.number)
                if not {night.first, night.last or night.first} <= places.keys():
                    raise Malformed(_("It starts or ends at an entry that is not in the log."))
                if places[night.last or night.first] < places[night.first]:
                    raise Malformed(_("It ends before it starts."))
                if night.last is None and night.number < latest:
                    raise Malformed(_("It has no end, and only the last night can still be on."))
            last = night.last and self.ids[night.last]
            self.result.nights.append(
                NightRow(night.number, night.title, self.ids[night.first], last, night.written)
            )

    def _characters(self) -> dict[str, str]:
        """Returns the documents of those in play."""
        in_play, seats = {}, {seat.id for seat in self.result.seats}
        for place, saved in enumerate(self.file.characters):
            with at("characters", place, "document"):
                character = load_character(self.ruleset, self.renamed(saved.document))
            row = models.Character(
                id=character.id,
                table_id=self.table.id,
                document=dump(self.ruleset, character),
                archived=saved.archived,
                name=character.name,
                owner_id=character.owner if character.owner in seats else None,
                npc=character.npc,
            )
            self.result.others.append(row)
            self.result.others += [
                Note(character_id=row.id, author_id=author, text=text, version=1)
                for author, text in ((None, saved.notes), (self.result.gm.id, saved.private_notes))
                if text
            ]
            self.result.others += [
                Stay(
                    character_id=row.id,
                    place=stay.place,
                    ended=stay.ended,
                    entries=to_json(stay.changes).decode(),
                )
                for stay in saved.stays
            ]
            with at("characters", place, "portrait"):
                if image := self.pictures.read(saved.portrait, uploads.PORTRAIT_SIDE):
                    self.result.others.append(Portrait(character_id=row.id, image=image))
            if not saved.archived:
                in_play[row.id] = row.document
        if len(in_play) > MAX_CHARACTERS:
            raise TooLarge(
                _("A table holds %(limit)s characters outside its archive.")
                % {"limit": MAX_CHARACTERS}
            )
        return in_play

    def _game(self, characters: dict[str, str]) -> None:
        seats = [
            Seat(self.ids[one.id], one.name, one.role, one.real_dice, host=one.role == "gm")
            for one in self.file.seats
            if not one.removed
        ]
        with at("game"):
            stated = load_table(self.ruleset, self.renamed(self.file.game))
            self.table.document = dump(self.ruleset, stated)
            image = {TABLE: self.table.document, **characters}
            game = load_game(self.ruleset, image, seats)
            check_references(self.ruleset, game)
            snapshot = Snapshot(self.ruleset, game, image)
            with _tried_out():
                for seat in seats:
                    view_as_data(snapshot.view(seat))

    def _sections(self) -> None:
        for place, document in enumerate(self.file.library):
            with at("library", place):
                self.result.library.append(checked_foe(self, document))
        for section in SECTIONS:
            for place, record in enumerate(getattr(self.file, section.name)):
                with at(section.name, place):
                    self.result.others += section.rows(self, record)
