"""What all that a GM prepares has in common: a name, a text, a version."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rulesets.engine import Malformed, Refusal, Seat, Unknown
from rulesets.engine.fields import clean_line, clean_text
from rulesets.engine.refusals import TooLarge
from sheets.core import checks
from sheets.core.state import TableState
from sheets.core.writing import Writer, locked
from sheets.prep.kinds import KINDS
from sheets.prep.models import GmNote, Prepared

P = TypeVar("P", bound=Prepared)

MAX_OF_A_KIND = 100
MAX_NAME = 80


class Outdated(Refusal):
    def __init__(self, theirs: Prepared) -> None:
        super().__init__(_("This has been changed elsewhere since you opened it."), field="version")
        self.theirs = theirs


def check_gm(table: TableState, seat: Seat) -> None:
    """Asked before any look-up, so that a refusal tells a player nothing of what there is."""
    if not table.ruleset.is_rpg:
        raise Unknown(_("%(game)s has nothing to prepare.") % {"game": table.ruleset.name})
    checks.require_gm(seat)


def all_of(kind: type[P], table: TableState, seat: Seat) -> QuerySet[P]:
    check_gm(table, seat)
    rows = kind._default_manager.filter(table_id=table.id)
    return rows.defer(*KINDS[kind].large_columns)


def find(kind: type[P], table: TableState, seat: Seat, item_id: str) -> P:
    rows = all_of(kind, table, seat)
    if not item_id.isalnum() or (found := rows.filter(pk=item_id).first()) is None:
        raise Unknown(str(KINDS[kind].no_such))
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
            raise Refusal(KINDS[kind].too_many % {"limit": MAX_OF_A_KIND})
        yield writer, item
        item.save()
        writer.reload()


def write(item: Prepared, name: str, text: str) -> None:
    name, text = clean_line(name), clean_text(text).strip("\n")
    limit = KINDS[type(item)].max_text
    if not name:
        raise Malformed(_("Give it a name."), field="name")
    if len(name) > MAX_NAME:
        raise Malformed(
            _("A name can be %(limit)s characters at most.") % {"limit": MAX_NAME}, field="name"
        )
    if len(text) > limit:
        raise TooLarge(
            _("The text can be %(limit)s characters at most, and this is %(count)s.")
            % {"limit": f"{limit:,}", "count": f"{len(text):,}"},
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
    with editing(GmNote, table_id, seat_id, note_id, version) as (_writer, note):
        write(note, name, text)
    return note


def delete(kind: type[Prepared], table_id: str, seat_id: str, item_id: str) -> None:
    with locked(table_id) as writer:
        find(kind, writer.table, writer.table.seat(seat_id), item_id).delete()
        writer.reload()
