"""Saved encounters. Each holds copies of its foes, so the library can change without it."""

import json
from collections.abc import Sequence

from django.utils.translation import gettext as _

from rulesets.engine import Document, Malformed, Seat
from rulesets.engine.files import character_from_document
from rulesets.engine.rpg.foe_kinds import Handful, changed
from rulesets.engine.rpg.foe_line import MAX_HANDFUL, Count, read_count, read_line
from rulesets.engine.rpg.foes import Kinds
from sheets.core import picture_quota, state
from sheets.core.state import TableState
from sheets.prep.models import Encounter
from sheets.prep.services import library, prepared

MAX_KINDS = 10
MAX_FOES = 60


def foes_of(encounter: Encounter) -> list[Handful]:
    """Each kind of foe. One whose number is 0 is kept in the encounter, and does not come on."""
    return [
        Handful(
            character_from_document(one["file"]), one["count"], one["hidden"], one.get("dice", "")
        )
        for one in json.loads(encounter.foes)
    ]


def read_foes(table: TableState, seat: Seat, typed: str) -> list[Handful]:
    """A line such as "4 goblins, an ogre and 2 hidden wolves"."""
    return handfuls_in(typed, library.all_kinds(table, seat))


def handfuls_in(typed: str, kinds: Kinds) -> list[Handful]:
    handfuls = []
    for mention in read_line(typed, kinds, "foes"):
        if not mention.known:
            raise no_such_foe(mention.typed)
        file, count = changed(kinds[mention.name](), side=mention.side), mention.count or Count(1)
        handfuls.append(Handful(file, count.number, mention.hidden, count.dice))
    return handfuls


def no_such_foe(name: str) -> Malformed:
    return Malformed(
        _("“%(name)s” is neither in your library nor a starter foe.") % {"name": f"{name:.80}"},
        field="foes",
    )


def save(
    table_id: str,
    seat_id: str,
    encounter_id: str | None,
    name: str,
    text: str,
    version: int | None = None,
    handfuls: Sequence[Handful] | None = None,
) -> Encounter:
    """Without `handfuls`, its foes stay as they are."""
    with prepared.editing(Encounter, table_id, seat_id, encounter_id, version) as (writer, item):
        prepared.write(item, name, text)
        if handfuls is not None:
            _store(writer.table, item, handfuls)
    return item


def add_foes(
    table_id: str, seat_id: str, encounter_id: str, typed: str, version: int | None = None
) -> Encounter:
    table = state.load(table_id)
    more = read_foes(table, table.seat(seat_id), typed)
    with prepared.editing(Encounter, table_id, seat_id, encounter_id, version) as (writer, item):
        _store(writer.table, item, foes_of(item) + more)
    return item


def save_counts(
    table_id: str,
    seat_id: str,
    encounter_id: str,
    counts: Sequence[str | None],
    *,
    hidden: Sequence[bool] | None = None,
    version: int | None = None,
) -> Encounter:
    """A number or dice for each kind, in the order of `foes_of`. None takes the kind out."""
    table = state.load(table_id)
    stored = prepared.find(Encounter, table, table.seat(seat_id), encounter_id)
    foes = foes_of(stored)
    same_counts = list(counts) == [one.dice or str(one.number) for one in foes]
    if same_counts and hidden == [one.hidden for one in foes] and version == stored.version:
        return stored  # no edit, so that pages which hold this version stay good
    with prepared.editing(Encounter, table_id, seat_id, encounter_id, version) as (writer, item):
        present = foes_of(item)
        hidden = [one.hidden for one in present] if hidden is None else hidden
        if not len(counts) == len(hidden) == len(present):
            raise Malformed(
                _("Give a count for each of its %(count)s kinds.") % {"count": len(present)},
                field="counts",
            )
        kept = []
        for at, (one, typed, hides) in enumerate(zip(present, counts, hidden, strict=True)):
            if typed is not None:
                count = _count(one, typed, f"count-{at}")
                kept.append(Handful(one.file, count.number, hides, count.dice))
        _store(writer.table, item, kept)
    return item


def _count(handful: Handful, typed: str, field: str) -> Count:
    try:
        return Count(0) if typed.strip() == "0" else read_count(typed)
    except Malformed as error:
        named = {"name": handful.file.character.name, "reason": error}
        raise Malformed(_("%(name)s is not saved. %(reason)s") % named, field=field) from None


def _store(table: TableState, encounter: Encounter, handfuls: Sequence[Handful]) -> None:
    rows: list[Document] = []
    for file, number, hidden, dice in handfuls:
        foe = library.as_foe(library.for_game(file, table.ruleset))
        kind: Document = {"file": foe.as_document(), "count": 0, "hidden": hidden}
        row = next((one for one in rows if one | {"count": 0} == kind), None)
        if row is None or dice:
            rows.append(row := kind | ({"dice": dice} if dice else {}))
        row["count"] += number
        if row["count"] > MAX_HANDFUL:
            raise Malformed(
                _("An encounter holds from 1 to %(limit)s of a kind.") % {"limit": MAX_HANDFUL},
                field="foes",
            )
    if len(rows) > MAX_KINDS or sum(row["count"] for row in rows) > MAX_FOES:
        raise Malformed(
            _("An encounter holds %(foes)s foes of %(kinds)s kinds at most.")
            % {"foes": MAX_FOES, "kinds": MAX_KINDS},
            field="foes",
        )
    encounter.foes = json.dumps(rows)
    if any(one.file.portrait for one in handfuls):
        encounter.save()
        picture_quota.check(table.id)
