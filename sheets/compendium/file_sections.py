"""The compendium in a table file."""

import json
from collections.abc import Iterator

from rulesets.engine import Document, Model
from rulesets.engine.things import Thing, checked
from sheets.compendium.checks import MAX_ENTRIES, check_sale
from sheets.compendium.models import CompendiumEntry
from sheets.compendium.services import proposals
from sheets.core.file_sections import MAX_ALL_SEATS, Id, Importing, Section, Time, filled
from sheets.core.models import Table


class SavedEntry(Model):
    thing: Thing
    on_sale: bool = False
    proposer: Id | None = None
    proposed_for: Id | None = None
    created: Time


def _export(table: Table) -> Iterator[Document]:
    for one in CompendiumEntry.objects.filter(table=table):
        marks = filled(on_sale=one.on_sale, proposer=one.proposer_id, proposed_for=one.proposed_for)
        yield {"thing": json.loads(one.document), "created": one.created, **marks}


def _rows(importing: Importing, saved: SavedEntry) -> list[CompendiumEntry]:
    entry = CompendiumEntry(table_id=importing.table.id, created=saved.created)
    entry.hold(checked(importing.ruleset.thing_rules, saved.thing))
    if saved.proposer:
        entry.proposer_id = importing.seat(saved.proposer)
        entry.proposed_for = json.loads(importing.renamed(saved.proposed_for or ""))
    elif saved.on_sale:
        check_sale(saved.thing)
        entry.on_sale = True
    return [entry]


COMPENDIUM = Section(
    name="compendium",
    record=SavedEntry,
    limit=MAX_ENTRIES + proposals.MAX_WAITING * MAX_ALL_SEATS,
    export=_export,
    rows=_rows,
)
