"""A character's free text: shared notes, and a player's private ones."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from django.utils.translation import gettext as _

from rulesets.engine import Forbidden, Refusal, Seat
from rulesets.engine.fields import clean_text
from rulesets.engine.files import MAX_NOTES
from rulesets.engine.refusals import TooLarge
from sheets.core import checks, models
from sheets.core.models import Note
from sheets.core.state import TableState
from sheets.core.writing import locked

Kind: TypeAlias = Literal["shared", "private"]


@dataclass(frozen=True)
class NoteView:
    kind: Kind
    text: str
    version: int
    editable: bool


class Conflict(Refusal):
    """Somebody else saved first. Their text is in `theirs`; the caller still has its own."""

    def __init__(self, theirs: NoteView) -> None:
        super().__init__(_("Somebody else saved these notes while you were writing."))
        self.theirs = theirs


def readable(table: TableState, seat: Seat, character_id: str) -> list[NoteView]:
    view = table.snapshot.view(seat)
    character = checks.seen_character(view, character_id)
    if character.npc and not seat.is_gm:
        return []  # an NPC's notes are the GM's preparation
    stored = Note.objects.filter(character_id=character_id)
    by_author = {note.author_id: note for note in stored}
    shared, private = by_author.get(None, Note()), by_author.get(seat.id, Note())
    found = [NoteView("shared", shared.text, shared.version, view.controls(character))]
    if character.owner == seat.id or private.text:
        found.append(NoteView("private", private.text, private.version, True))
    return found


def check(table: TableState, seat: Seat, character_id: str, kind: str, text: str) -> NoteView:
    """The note as it stands, if the seat may put this text in its place."""
    if len(clean_text(text)) > MAX_NOTES:
        raise TooLarge(
            _("Notes can be %(limit)s characters at most.") % {"limit": f"{MAX_NOTES:,}"},
            field="text",
        )
    notes = readable(table, seat, character_id)
    present = next((note for note in notes if note.kind == kind), None)
    if present is None or not present.editable:
        raise Forbidden(_("These notes are not yours to change."))
    return present


def save(
    table_id: str, seat_id: str, character_id: str, kind: str, text: str, version: int
) -> NoteView:
    """`version` is the one that the writer started from."""
    text = clean_text(text)
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        present = check(writer.table, seat, character_id, kind, text)
        offered = models.Seat.objects.filter(pk=seat.id, custody=models.Seat.Custody.OFFERED)
        if kind == "private" and offered.exists():
            raise Refusal(_("The GM made the key to this seat. Choose a secret word first."))
        if present.text == text:
            return present
        if present.version != version:
            raise Conflict(present)
        Note.objects.update_or_create(
            character_id=character_id,
            author_id=seat.id if kind == "private" else None,
            defaults={"text": text, "version": version + 1},
        )
        writer.reload()
        return NoteView(present.kind, text, version + 1, True)
