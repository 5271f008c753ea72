"""What a table's cached state holds about seats that are being given back."""

from sheets.core import state
from sheets.core.models import Table
from sheets.seats.models import Claim


@state.part
def claims_at(table: Table) -> list[Claim]:
    return list(Claim.objects.filter(seat__table=table).order_by("created"))


@state.part
def locked_seats(table: Table) -> frozenset[str]:
    """Those with earlier private text that a word can unlock."""
    return frozenset(table.seats.filter(lockers__word__gt="").values_list("id", flat=True))
