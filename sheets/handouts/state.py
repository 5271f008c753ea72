"""The handouts that someone is being shown, in a table's cached state."""

from typing import NamedTuple

from django.db.models import Q

from sheets.core import state
from sheets.core.models import Table
from sheets.handouts.models import Handout


class ShownHandout(NamedTuple):
    id: str
    name: str
    version: int
    text: str
    has_picture: bool
    to_all: bool
    seats: frozenset[str]


@state.part
def shown_at(table: Table) -> list[ShownHandout]:
    """The last shown comes first."""
    shown = Handout.objects.filter(table=table, shown_at__isnull=False)
    rows = shown.order_by("-shown_at").annotate(has_picture=Q(image__isnull=False))
    facts = rows.values_list("id", "name", "version", "text", "has_picture", "shown_to_all")
    readers = list(shown.filter(shown_to__isnull=False).values_list("id", "shown_to"))
    return [
        ShownHandout(*one, frozenset(seat for key, seat in readers if key == one[0]))
        for one in facts
    ]
