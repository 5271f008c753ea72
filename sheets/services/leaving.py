"""Deleting an account, so that everyone else can play on."""

from typing import NamedTuple

from django.contrib.auth import get_user_model
from django.db.models import F

from rulesets.engine import Seat
from sheets import models
from sheets.services import moves, seats, state
from sheets.services.state import TableState
from sheets.services.tokens import Caller
from sheets.services.writing import Writer, atomic, locked

NAMELESS = "Former player"


class Succession(NamedTuple):
    table: TableState
    heir: Seat | None  # without one, the table is deleted


def successions(user_id: int) -> list[Succession]:
    """What would become of each group's table that the user runs."""
    run = seats.of_caller(Caller(user_id)).filter(host=True, table__private=False)
    tables = map(state.load, run.order_by("table__name").values_list("table", flat=True))
    return [Succession(table, _heir(table)) for table in tables]


def delete_account(user_id: int) -> None:
    with atomic():
        user = get_user_model().objects.select_for_update().get(pk=user_id)
        held = seats.of_caller(Caller(user_id))
        for seat in held.filter(table__private=False).order_by("table"):
            _leave(seat.table_id, seat.id)
        # These come last, since deleting a group's table sends characters home.
        for seat in held.filter(table__private=True):
            moves.delete_table(seat.table_id, seat.id)
        models.Note.objects.filter(author__user=user_id).delete()
        models.Seat.objects.filter(user_id=user_id).update(name=NAMELESS)
        user.delete()


def _heir(table: TableState) -> Seat | None:
    """Whoever has played longest and can still get in; an account before a guest."""
    with_keys = set(table.guest_seats.values())
    owners = set(models.Character.objects.filter(table=table.id).values_list("owner", flat=True))
    able = [
        member
        for member in table.members.values()
        if (member.seat.role == "player" or member.seat.id in owners)
        and (member.user_id is not None or member.seat.id in with_keys)
        and not (member.seat.host or member.seat.bot)
    ]
    able.sort(key=lambda member: (member.seat.role != "player", member.user_id is None))
    return able[0].seat if able else None


def _leave(table_id: str, seat_id: str) -> None:
    with locked(table_id) as writer:
        if writer.table.seat(seat_id).host:
            if (heir := _heir(writer.table)) is None:
                moves.delete_table(table_id, seat_id)
                return
            seats.update(table_id, seat_id, heir.id, seats.SeatChanges(host=True))
    with locked(table_id) as writer:
        _give_up(writer, writer.table.seat(seat_id))


def _give_up(writer: Writer, seat: Seat) -> None:
    """Its characters stay with the GM, as a guest's do. In a game under way a bot takes over."""
    ruleset, row = writer.table.ruleset, models.Seat.objects.filter(pk=seat.id)
    running = ruleset.running is not None and ruleset.running(writer.table.snapshot.view(seat))
    if running and seat.role == "player":
        row.update(bot=ruleset.bot is not None, user=None, name=NAMELESS, epoch=F("epoch") + 1)
    else:
        row.update(removed=True)
    writer.announce("seat", f"{seat.name} leaves the table.")
    writer.reload()
