"""A table's seats, and what its GM or host may do about them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Literal

from django.utils.translation import gettext as _

from rulesets import engine
from rulesets.engine import Dice, Forbidden, Model, Name, Refusal, Unknown, lobby
from rulesets.engine.perform import change
from rulesets.engine.play import AnyPlay
from sheets.characters.services import moves, offers
from sheets.core.models import Seat, Token
from sheets.core.state import TableState
from sheets.core.writing import Writer, locked

MAX_SEATS = 60


class SeatChanges(Model):
    name: Name | None = None
    real_dice: bool | None = None
    heroes_only: bool | None = None
    role: Literal["gm", "player", "onlooker"] | None = None
    host: Literal[True] | None = None
    bot: bool | None = None


def add_bot(table_id: str, seat_id: str) -> Seat:
    with locked(table_id) as writer:
        writer.host(seat_id)
        _check_bots(writer)
        if not has_room_for_a_player(writer.table):
            raise Refusal(_("Every player’s seat is taken."))
        name = _first_unused(writer, (f"Bot {number}" for number in count(1)))
        seat = add(writer, name, role=Seat.Role.PLAYER, bot=True)
        writer.reload()
        return seat


def update(table_id: str, seat_id: str, target_id: str, changes: SeatChanges) -> None:
    with locked(table_id) as writer:
        target = at_table(writer, target_id)
        row = Seat.objects.filter(pk=target.id)
        if writer.table.is_tv(target.id) and (seat_id == target.id or changes.role or changes.host):
            raise Forbidden(_("The TV only watches."))
        if seat_id != target.id or changes.role or changes.host:
            writer.host(seat_id)
        if changes.name is not None:
            _rename(writer, target, changes.name)
        if changes.real_dice is not None:
            if not writer.table.ruleset.is_rpg:
                raise Refusal(
                    _("%(game)s rolls its own dice.") % {"game": writer.table.ruleset.name}
                )
            row.update(real_dice=changes.real_dice)
        if changes.heroes_only is not None:
            if not target.is_gm:
                raise Refusal(_("Only the GM rolls for foes."), field="heroes_only")
            row.update(heroes_only=changes.heroes_only)
        if changes.bot not in (None, target.bot):
            _set_bot(writer, target, bool(changes.bot))
        if changes.host or changes.role == "gm":
            _hand_over(writer, writer.host(seat_id), target)
        elif changes.role not in (None, target.role):
            _set_role(writer, target, changes.role or "")
        writer.reload()


def remove(table_id: str, seat_id: str, target_id: str) -> None:
    """Remove a seat, or leave. Characters go home; a guest's stay with the GM."""
    with locked(table_id) as writer:
        target = at_table(writer, target_id)
        if seat_id != target.id:
            writer.host(seat_id)
        if target.host:
            raise Refusal(_("Hand the table to another seat first, or delete it."))
        if playing_now(writer.table, target):
            raise Refusal(
                _("%(name)s is in the game. Hand the seat to a bot until it ends.")
                % {"name": target.name}
            )
        moves.send_home(writer, target)
        offers.drop_those_of(writer, target)
        Seat.objects.filter(pk=target.id).update(removed=True)
        Token.objects.filter(seat_id=target.id).delete()
        writer.announce("seat", f"{target.name} leaves the table.")
        writer.reload()


def at_table(writer: Writer, seat_id: str) -> engine.Seat:
    if seat_id not in writer.table.members:
        raise Unknown(_("There is no such seat at this table."))
    return writer.table.seat(seat_id)


def add(writer: Writer, name: str, **fields: object) -> Seat:
    if len(writer.table.members) >= MAX_SEATS:
        raise Refusal(_("This table is full: it has %(limit)s seats.") % {"limit": MAX_SEATS})
    seat = Seat.objects.create(table_id=writer.table.id, name=_unused_name(writer, name), **fields)
    writer.announce("seat", f"{seat.name} takes a seat.")
    return seat


def _unused_name(writer: Writer, name: str, but: str = "") -> str:
    variants = (name if number == 1 else f"{name[:76]} {number}" for number in count(1))
    return _first_unused(writer, variants, but)


def _first_unused(writer: Writer, names: Iterator[str], but: str = "") -> str:
    taken = {member.seat.name for key, member in writer.table.members.items() if key != but}
    return next(name for name in names if name not in taken)


def _rename(writer: Writer, target: engine.Seat, wanted: str) -> None:
    renamed = replace(target, name=_unused_name(writer, wanted, but=target.id))
    if renamed == target:
        return
    Seat.objects.filter(pk=target.id).update(name=renamed.name)
    writer.announce("seat", f"{target.name} is now called {renamed.name}.")

    def follow(play: AnyPlay) -> None:
        lobby.follow_rename(play.game.state, renamed)

    if not writer.table.ruleset.is_rpg:
        outcome = change(writer.table.snapshot, target, follow, Dice())
        writer.store(outcome.snapshot, outcome.changes, has_redo=False)


def has_room_for_a_player(table: TableState) -> bool:
    return table.ruleset.is_rpg or len(table.snapshot.game.players) < table.ruleset.players[1]


def playing_now(table: TableState, seat: engine.Seat) -> bool:
    ruleset = table.ruleset
    if seat.role != "player" or ruleset.running is None:
        return False
    view = table.snapshot.view(seat)
    return ruleset.running(view) and ruleset.dealt_in(view)


def _check_bots(writer: Writer) -> None:
    if writer.table.ruleset.bot is None:
        raise Refusal(_("%(game)s has no bots.") % {"game": writer.table.ruleset.name})


def _set_bot(writer: Writer, target: engine.Seat, bot: bool) -> None:
    _check_bots(writer)
    if target.role != "player":
        raise Refusal(_("%(name)s is not playing.") % {"name": target.name})
    Seat.objects.filter(pk=target.id).update(bot=bot)
    writer.announce(
        "seat",
        f"A bot plays for {target.name}." if bot else f"{target.name} takes over from the bot.",
    )


def _set_role(writer: Writer, target: engine.Seat, role: str) -> None:
    if target.host:
        raise Refusal(_("Hand the table to another seat first."))
    if playing_now(writer.table, target):
        raise Refusal(_("%(name)s is in the game. Wait until it ends.") % {"name": target.name})
    if role == "player" and not has_room_for_a_player(writer.table):
        raise Refusal(_("Every player’s seat is taken."))
    Seat.objects.filter(pk=target.id).update(role=role)
    writer.announce("seat", f"{target.name} now {'plays' if role == 'player' else 'watches'}.")


def _hand_over(writer: Writer, host: engine.Seat, target: engine.Seat) -> None:
    if target.id == host.id:
        return
    is_rpg = writer.table.ruleset.is_rpg
    if target.bot or (target.role == "onlooker" and not is_rpg):
        raise Forbidden(_("%(name)s cannot run the table.") % {"name": target.name})
    Seat.objects.filter(pk=host.id).update(host=False, role=Seat.Role.PLAYER)
    Seat.objects.filter(pk=target.id).update(host=True, role=host.role)
    # What the old GM did must not become theirs to undo as a player.
    writer.undo_stack().filter(seat_id=host.id).update(revealing=True)
    writer.announce("seat", f"{target.name} is now the {'GM' if is_rpg else 'host'}.")
