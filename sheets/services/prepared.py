"""What encounters, random tables, handouts and the GM's notes share: a name, a text, a version."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db.models import QuerySet

from rulesets.engine import Forbidden, Malformed, Refusal, Seat, Unknown
from rulesets.engine.fields import clean_line, clean_text
from rulesets.engine.refusals import TooLarge
from sheets.models import Encounter, GmNote, Handout, RandomTable
from sheets.models.preparation import Prepared
from sheets.services.state import TableState
from sheets.services.writing import Writer, locked

P = TypeVar("P", bound=Prepared)

MAX_OF_A_KIND = 100
MAX_NAME = 80
MAX_TEXT: dict[type[Prepared], int] = {
    Encounter: 2_000,  # so that it prints on one page
    RandomTable: 100_000,
    Handout: 10_000,
    GmNote: 50_000,
}
NOUNS: dict[type[Prepared], str] = {
    Encounter: "encounter",
    RandomTable: "random table",
    Handout: "handout",
    GmNote: "note",
}


class Outdated(Refusal):
    def __init__(self, theirs: Prepared) -> None:
        super().__init__("This has been changed elsewhere since you opened it.", field="version")
        self.theirs = theirs


def check_gm(table: TableState, seat: Seat) -> None:
    """Asked before any look-up, so that a refusal tells a player nothing of what there is."""
    if not table.ruleset.is_rpg:
        raise Unknown(f"{table.ruleset.name} has nothing to prepare.")
    if not seat.is_gm:
        raise Forbidden("Only the GM can do that.")


def all_of(kind: type[P], table: TableState, seat: Seat) -> QuerySet[P]:
    check_gm(table, seat)
    rows = kind._default_manager.filter(table_id=table.id)
    return rows.defer("image") if issubclass(kind, Handout) else rows


def find(kind: type[P], table: TableState, seat: Seat, item_id: str) -> P:
    rows = all_of(kind, table, seat)
    if not item_id.isalnum() or (found := rows.filter(pk=item_id).first()) is None:
        raise Unknown(f"There is no such {NOUNS[kind]}.")
    return found


@contextmanager
def editing(
    kind: type[P], table_id: str, seat_id: str, item_id: str | None, version: int | None = None
) -> Iterator[tuple[Writer, P]]:
    """The item, or without an id a new one, to be saved when the block ends.

    `version` is the one that the writer started from; None overwrites any.
    """
    with locked(table_id) as writer:
        table, seat = writer.table, writer.table.seat(seat_id)
        if item_id is not None:
            item = find(kind, table, seat, item_id)
            if version not in (None, item.version):
                raise Outdated(item)
            item.version += 1
        elif all_of(kind, table, seat).count() < MAX_OF_A_KIND:
            item = kind(table_id=table_id)
        else:
            raise Refusal(f"A table holds {MAX_OF_A_KIND} {NOUNS[kind]}s. Delete some first.")
        yield writer, item
        item.save()
        writer.reload()


def write(item: Prepared, name: str, text: str) -> None:
    name, text = clean_line(name), clean_text(text).strip("\n")
    noun, limit = NOUNS[type(item)], MAX_TEXT[type(item)]
    if not name:
        raise Malformed(f"Give the {noun} a name.", field="name")
    if len(name) > MAX_NAME:
        raise Malformed(f"A name can be {MAX_NAME} characters at most.", field="name")
    if len(text) > limit:
        raise TooLarge(
            f"The {noun}’s text can be {limit:,} characters at most, and this is {len(text):,}.",
            field="text",
        )
    item.name, item.text = name, text


def save_note(
    table_id: str,
    seat_id: str,
    note_id: str | None,
    name: str,
    text: str,
    version: int | None = None,
) -> GmNote:
    with editing(GmNote, table_id, seat_id, note_id, version) as (_, note):
        write(note, name, text)
    return note


def delete(kind: type[Prepared], table_id: str, seat_id: str, item_id: str) -> None:
    with locked(table_id) as writer:
        find(kind, writer.table, writer.table.seat(seat_id), item_id).delete()
        writer.reload()
