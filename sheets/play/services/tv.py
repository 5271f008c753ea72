"""The seat of a table's TV: an onlooker that the GM lets in by a link."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rulesets.engine import Refusal
from sheets.core import tokens
from sheets.core.models import Seat, Token
from sheets.core.writing import Writer, locked
from sheets.seats.services import seats


def seats_of(table_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(table_id=table_id, tv=True, removed=False)


def new_key(table_id: str, seat_id: str) -> str:
    """The key to a new seat for the table's TV. Any earlier one stops working."""
    with locked(table_id) as writer:
        _switch_off(writer, seat_id)
        if writer.table.private or not writer.table.ruleset.is_rpg:
            raise Refusal(_("Only a group’s table of a role-playing game has a TV screen."))
        key = tokens.issue_for_seat(seats.add(writer, "TV", role=Seat.Role.ONLOOKER, tv=True).id)
        writer.reload()
        return key


def revoke(table_id: str, seat_id: str) -> None:
    with locked(table_id) as writer:
        _switch_off(writer, seat_id)


def _switch_off(writer: Writer, seat_id: str) -> None:
    writer.host(seat_id)
    Token.objects.filter(seat__in=seats_of(writer.table.id)).delete()
    seats_of(writer.table.id).update(removed=True)
    writer.reload()
