"""Many things at once, from a file or a game's pack, and the compendium as a file."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from rulesets.engine import Document, Malformed, Seat, Unknown
from rulesets.engine.things import checked
from sheets.base import workers
from sheets.compendium.checks import folded
from sheets.compendium.formats import files
from sheets.compendium.formats.spreadsheet import Row, cells_of
from sheets.compendium.models import CompendiumEntry
from sheets.compendium.services import entries
from sheets.core import state
from sheets.core.state import TableState
from sheets.core.writing import locked
from sheets.decks.services import decks


class Report(BaseModel):
    added: list[str] = []
    changed: list[str] = []
    left: list[str] = Field([], description="The compendium has another thing of that name.")
    notes: list[str] = []


def read_file(table_id: str, seat_id: str, content: bytes, *, replace: bool = False) -> Report:
    """One bad thing refuses the whole file."""
    table = state.load(table_id)
    rules = entries.require_gm(table, table.seat(seat_id))
    try:
        if rules.shelf and not files.is_ours(content):
            deck = decks.read_file(content, "")
            cards = [card.model_dump(mode="json") for card in deck.deck.cards]
            return _shelve(table_id, seat_id, {"cards": cards}, deck.notes)
        rows, notes = files.read(rules, content)
    except Malformed as error:
        error.field = "file"
        raise
    return _add(table, seat_id, rows, notes, replace=replace)


def add_pack(table_id: str, seat_id: str, pack_id: str) -> Report:
    table = state.load(table_id)
    rules = entries.require_gm(table, table.seat(seat_id))
    if (pack := next((one for one in rules.packs if one.id == pack_id), None)) is None:
        raise Unknown(_("There is no such pack."))
    return _add(table, seat_id, [Row(checked(rules, one)) for one in pack.things()], [])


def _shelve(table_id: str, seat_id: str, params: Document, notes: list[str]) -> Report:
    with locked(table_id) as writer:
        events = entries.shelve(writer, writer.table.seat(seat_id), params)
    return Report(notes=[*(f"{one.text} {one.detail}".strip() for one in events), *notes])


def _add(
    table: TableState, seat_id: str, rows: Sequence[Row], notes: list[str], *, replace: bool = False
) -> Report:
    """A thing is overwritten only if asked, or by the row that was written out from it."""
    if entries.rules_at(table).shelf:
        return _shelve(table.id, seat_id, {"things": [r.thing.as_document() for r in rows]}, notes)
    with locked(table.id) as writer:
        entries.require_gm(writer.table, writer.table.seat(seat_id))
        known, report, new = entries.by_name(table.id), Report(notes=notes), []
        for row in rows:
            old = known.get(folded(row.thing.name))
            entry = CompendiumEntry(table_id=table.id, on_sale=bool(row.on_sale))
            entry.hold(row.thing)
            if old is None:
                new.append(entry)
                continue
            if row.on_sale is None and row.thing.kind != "condition":
                entry.on_sale = old.on_sale and row.thing.price is not None
            if (entry.thing, entry.on_sale) == (old.thing, old.on_sale):
                continue
            if replace or row.id == old.id:
                old.hold(row.thing)
                old.on_sale, old.version = entry.on_sale, old.version + 1
                old.save()
                report.changed.append(old.name)
            else:
                report.left.append(old.name)
        entries.check_room(len(known) + len(new))
        CompendiumEntry.objects.bulk_create(new, batch_size=100)
        report.added = [one.name for one in new]
        writer.reload()
        return report


def as_file(table: TableState, seat: Seat, extension: str) -> bytes:
    rules = entries.require_gm(table, seat)
    if extension not in files.CONTENT_TYPES:
        reason = _("A compendium can be saved as %(formats)s.")
        raise Unknown(reason % {"formats": ", ".join(files.CONTENT_TYPES)})
    rows = [Row(one.thing, one.on_sale, one.id) for one in entries.listed(table, seat)]
    if extension == "json":
        return files.as_json(table.ruleset.id, [row.thing for row in rows])
    with decks.as_refusals():
        return workers.run(files.as_spreadsheet, cells_of(rules, rows), extension)
