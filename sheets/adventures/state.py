"""What the reader needs to know of a table, in its cached state."""

from rulesets.engine.registry import family_of
from sheets.core import state
from sheets.core.models import Seat, Table
from sheets.prep.models import LibraryFoe


@state.part
def library_names(table: Table) -> tuple[str, ...]:
    """Of the GM's own foes, so that a text which names one gets a button."""
    gms = Seat.objects.filter(table=table, role="gm", removed=False).values("user")
    foes = LibraryFoe.objects.filter(owner__in=gms, ruleset=family_of(table.ruleset))
    return tuple(foes.order_by("name").values_list("name", flat=True))
