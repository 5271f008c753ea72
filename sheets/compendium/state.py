"""The little that live pages need to know of a compendium, in a table's cached state."""

from typing import NamedTuple

from django.db.models import Q

from sheets.compendium.models import CompendiumEntry
from sheets.core import state
from sheets.core.models import Table


class Proposal(NamedTuple):
    id: str
    name: str
    seat: str


class Outline(NamedTuple):
    has_wares: bool
    proposals: list[Proposal]


@state.part
def outline_at(table: Table) -> Outline:
    notable = CompendiumEntry.objects.filter(Q(on_sale=True) | Q(proposer__isnull=False))
    rows = list(notable.filter(table=table).values_list("id", "name", "proposer"))
    proposals = [Proposal(*row) for row in rows if row[2]]
    return Outline(len(rows) > len(proposals), proposals)
