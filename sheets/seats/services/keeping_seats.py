"""A guest's seat becomes an account's. It never does unless the account's owner confirms it."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rulesets.engine import Refusal, Unknown
from sheets.core import held_seats
from sheets.core.models import Character, Note, Seat
from sheets.core.state import TableState
from sheets.core.tokens import Caller
from sheets.core.writing import locked
from sheets.seats.services import lockers, seat_keys, seats
from sheets.seats.state import locked_seats


def guest_seats(caller: Caller) -> QuerySet[Seat]:
    held = held_seats.of_caller(Caller(None, caller.guest_digests))
    return held.filter(tv=False).select_related("table").order_by("table__name")


def obstacle(table: TableState, user_id: int | None) -> str | None:
    """An account has one seat at a table, so any that it has there must be one that can go."""
    if (twin := table.seat_of_user(user_id)) is None:
        return None
    if twin.host:
        return _("You run this table, so you cannot take another seat at it.")
    if seats.playing_now(table, twin):
        return _("You are in this game as %(name)s. Wait until it ends.") % {"name": twin.name}
    if (
        Character.objects.filter(owner_id=twin.id).exists()
        or twin.id in locked_seats(table)
        or Note.objects.filter(author_id=twin.id, character__table=table.id).exists()
    ):
        return _(
            "You already play at this table as %(name)s. "
            "The GM can move characters to that seat with “Change the player”."
        ) % {"name": twin.name}
    return None


def keep(user_id: int, seat: Seat, guest: Caller) -> None:
    """From now on the account opens the seat, and no key does."""
    with locked(seat.table_id) as writer:
        if (held := writer.table.seat_of_user(user_id)) and held.id == seat.id:
            return
        if not guest_seats(guest).filter(pk=seat.id).exists():
            raise Unknown(_("That is not a guest’s seat that you hold."))
        if reason := obstacle(writer.table, user_id):
            raise Refusal(reason)
        if twin := Seat.objects.filter(table=seat.table_id, user=user_id, removed=False).first():
            lockers.pass_whispers(twin, seat)
            Seat.objects.filter(pk=twin.id).update(removed=True)
            writer.announce("seat", f"{twin.name} moves to {seat.name}’s seat.")
        Seat.objects.filter(pk=seat.id).update(user_id=user_id, custody=Seat.Custody.OWN)
        seat.claims.all().delete()
        seat_keys.revoke(seat)
        writer.reload()
