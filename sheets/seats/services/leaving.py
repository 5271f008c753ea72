"""Deleting an account, so that everyone else can play on."""

from collections.abc import Mapping
from typing import NamedTuple

from django.contrib.auth import get_user_model
from django.db.models import F
from django.utils.translation import gettext as _

from rulesets.engine import Refusal, Seat
from sheets.core import held_seats, models, state
from sheets.core.models import Note
from sheets.core.state import TableState
from sheets.core.tokens import Caller
from sheets.core.writing import Writer, atomic, locked
from sheets.seats.models import Locker
from sheets.seats.services import seats
from sheets.trash.services import deleting

NAMELESS = "Former player"


class Succession(NamedTuple):
    table: TableState
    heirs: list[Seat]  # those who could run it
    unasked: Seat | None  # who gets it if nobody is chosen; without one, it closes


def successions(user_id: int) -> list[Succession]:
    """What could become of each group's table that the user runs."""
    run = held_seats.of_caller(Caller(user_id)).filter(host=True, table__private=False)
    tables = map(state.load, run.order_by("table__name").values_list("table", flat=True))
    return [_succession(table) for table in tables]


def delete_account(user_id: int, heirs: Mapping[str, str] | None = None) -> None:
    """`heirs` gives, by table, the seat that is to run it. An empty one closes the table."""
    with atomic():
        user = get_user_model().objects.select_for_update().get(pk=user_id)
        held = held_seats.of_caller(Caller(user_id))
        for seat in held.filter(table__private=False).order_by("table"):
            _leave(seat.table_id, seat.id, (heirs or {}).get(seat.table_id))
        # These come last, since deleting a group's table sends characters home.
        for seat in held.filter(table__private=True):
            deleting.delete_table(seat.table_id, seat.id)
        Note.objects.filter(author__user=user_id).delete()
        Locker.objects.filter(seat__user=user_id).delete()
        models.Seat.objects.filter(user_id=user_id).update(name=NAMELESS, word="")
        user.delete()


def _succession(table: TableState) -> Succession:
    """A GM's secrets go only to someone whom the GM names. A microgame's host has none."""
    with_keys = set(table.guest_seats.values())
    able = [
        member
        for member in table.members.values()
        if (member.seat.role == "player" or table.ruleset.is_rpg)
        and (member.user_id is not None or member.seat.id in with_keys)
        and not (member.seat.host or member.seat.bot or member.tv)
    ]
    able.sort(key=lambda member: (member.seat.role != "player", member.user_id is None))
    heirs = [member.seat for member in able]
    return Succession(table, heirs, heirs[0] if heirs and not table.ruleset.is_rpg else None)


def _leave(table_id: str, seat_id: str, heir_id: str | None) -> None:
    with locked(table_id) as writer:
        if writer.table.seat(seat_id).host:
            table, heirs, unasked = _succession(writer.table)
            if heir_id is None and unasked:
                heir_id = unasked.id
            if not heir_id:
                deleting.delete_table(table_id, seat_id)
                return
            if heir_id not in {heir.id for heir in heirs}:
                raise Refusal(
                    _("The person you chose can no longer run %(table)s. Reload and choose again.")
                    % {"table": table.name}
                )
            seats.update(table_id, seat_id, heir_id, seats.SeatChanges(host=True))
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
