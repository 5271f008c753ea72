"""Joining a table, and what a GM or host may do about its seats."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Literal

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from rulesets import engine
from rulesets.engine import Forbidden, Model, Name, Refusal, Unknown
from sheets.models import Character, Seat, Table, Token
from sheets.services import moves, tokens
from sheets.services.tables import clean_name
from sheets.services.tokens import Caller
from sheets.services.writing import Writer, locked

MAX_SEATS = 60


class SeatChanges(Model):
    name: Name | None = None
    real_dice: bool | None = None
    role: Literal["gm", "player", "onlooker"] | None = None
    host: Literal[True] | None = None
    bot: bool | None = None


def of_caller(caller: Caller) -> QuerySet[Seat]:
    as_guest = Token.objects.filter(digest__in=caller.guest_digests).values("seat")
    held = Q(pk__in=as_guest) | Q(user_id=caller.user_id) if caller.user_id else Q(pk__in=as_guest)
    return Seat.objects.filter(held, removed=False)


def table_with_code(code: str) -> Table:
    """A code as people type it: in any case, with spaces or dashes."""
    plain = re.sub("[^a-z0-9]", "", code.lower())
    if (table := Table.objects.filter(join_code=plain, private=False).first()) is None:
        raise _bad_code()
    return table


def join(
    code: str, name: str, *, user_id: int | None = None, onlooker: bool = False
) -> tuple[Seat, str | None]:
    """Take a seat. A guest gets the key to it; someone with an account needs none."""
    table = table_with_code(code)
    with locked(table.id) as writer:
        if writer.table.join_code != table.join_code:
            raise _bad_code()
        if held := writer.table.seat_of_user(user_id):
            return Seat.objects.get(pk=held.id), None
        full = not writer.table.ruleset.is_rpg and not _has_room_for_a_player(writer)
        role = Seat.Role.ONLOOKER if onlooker or full else Seat.Role.PLAYER
        seat = _add(writer, clean_name(name), role=role, user_id=user_id)
        key = tokens.issue_for_seat(seat.id) if user_id is None else None
        writer.reload()
        return seat, key


def add_bot(table_id: str, seat_id: str) -> Seat:
    with locked(table_id) as writer:
        writer.host(seat_id)
        _check_bots(writer)
        if not _has_room_for_a_player(writer):
            raise Refusal(_("Every player’s seat is taken."))
        bots = sum(member.seat.bot for member in writer.table.members.values())
        seat = _add(writer, f"Bot {bots + 1}", role=Seat.Role.PLAYER, bot=True)
        writer.reload()
        return seat


def update(table_id: str, seat_id: str, target_id: str, changes: SeatChanges) -> None:
    with locked(table_id) as writer:
        target = _target(writer, target_id)
        row = Seat.objects.filter(pk=target.id)
        if is_tv(target.id) and (seat_id == target.id or changes.role or changes.host):
            raise Forbidden(_("The TV only watches."))
        # A player may take their own seat back from a bot.
        hosts_only = changes.role or changes.host or changes.bot
        if seat_id != target.id or hosts_only:
            writer.host(seat_id)
        if changes.name not in (None, target.name):
            name = _unused_name(writer, changes.name or "")
            row.update(name=name)
            writer.announce("seat", f"{target.name} is now called {name}.")
        if changes.real_dice is not None:
            if not writer.table.ruleset.is_rpg:
                raise Refusal(
                    _("%(game)s rolls its own dice.") % {"game": writer.table.ruleset.name}
                )
            row.update(real_dice=changes.real_dice)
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
        target = _target(writer, target_id)
        if seat_id != target.id:
            writer.host(seat_id)
        if target.host:
            raise Refusal(_("Hand the table to another seat first, or delete it."))
        if _playing_now(writer, target):
            raise Refusal(
                _("%(name)s is in the game. Hand the seat to a bot until it ends.")
                % {"name": target.name}
            )
        moves.send_home(writer, target)
        applicants = Character.objects.filter(offered_to=table_id)
        applicants.filter(owner__user=writer.table.members[target.id].user_id).update(
            offered_to=None
        )
        Seat.objects.filter(pk=target.id).update(removed=True)
        Token.objects.filter(seat_id=target.id).delete()
        writer.announce("seat", f"{target.name} leaves the table.")
        writer.reload()


def personal_key(table_id: str, seat_id: str, target_id: str) -> str:
    """A new key to a guest's seat. Their old ones stop working."""
    with locked(table_id) as writer:
        target = _target(writer, target_id)
        if is_tv(target.id):
            raise Forbidden(_("The GM makes the TV’s link under “TV screen” in the menu."))
        if seat_id != target.id:
            writer.host(seat_id)
            if not writer.table.ruleset.is_rpg:
                raise Refusal(_("The link would show you their secrets. They can join again."))
            # The link opens the guest's private notes too, so the table is told.
            writer.announce("seat", f"{target.name} gets a new link to their seat.")
        if writer.table.members[target.id].user_id is not None:
            raise Refusal(
                _("%(name)s has an account, and gets back in by signing in.")
                % {"name": target.name}
            )
        Token.objects.filter(seat_id=target.id).delete()
        Seat.objects.filter(pk=target.id).update(epoch=F("epoch") + 1)
        key = tokens.issue_for_seat(target.id)
        writer.reload()
        return key


@lru_cache(maxsize=1000)
def is_tv(seat_id: str) -> bool:
    """A seat is a TV from the start or never, so the answer keeps."""
    return Seat.objects.filter(pk=seat_id, tv=True).exists()


def tvs(table_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(table_id=table_id, tv=True, removed=False)


def tv_key(table_id: str, seat_id: str) -> str:
    """The key to a new seat for the table's TV. Any earlier one stops working."""
    with locked(table_id) as writer:
        _switch_off_tv(writer, seat_id)
        if writer.table.private or not writer.table.ruleset.is_rpg:
            raise Refusal(_("Only a group’s table of a role-playing game has a TV screen."))
        key = tokens.issue_for_seat(_add(writer, "TV", role=Seat.Role.ONLOOKER, tv=True).id)
        writer.reload()
        return key


def revoke_tv(table_id: str, seat_id: str) -> None:
    with locked(table_id) as writer:
        _switch_off_tv(writer, seat_id)


def _switch_off_tv(writer: Writer, seat_id: str) -> None:
    writer.host(seat_id)
    Token.objects.filter(seat__in=tvs(writer.table.id)).delete()
    tvs(writer.table.id).update(removed=True)
    writer.reload()


def with_key(key: str) -> Seat:
    seat = of_caller(Caller(None, frozenset([tokens.digest(key)]))).select_related("table").first()
    if seat is None:
        raise Unknown(_("This link no longer opens a seat. Ask the GM for a new one."))
    return seat


def attach_to_account(keys: Iterable[str], user_id: int) -> None:
    """A guest has signed up or in. From now on the account opens their seats, not the keys."""
    for seat in of_caller(Caller(None, frozenset(map(tokens.digest, keys)))).filter(tv=False):
        with locked(seat.table_id) as writer:
            if writer.table.seat_of_user(user_id) is None:
                Seat.objects.filter(pk=seat.id).update(user_id=user_id, epoch=F("epoch") + 1)
                seat.tokens.all().delete()
                writer.reload()


def make_viewers_reconnect(user_id: int) -> None:
    """A socket outlives the session that opened it, unless it is made to sign in again."""
    for seat in of_caller(Caller(user_id)):
        with locked(seat.table_id) as writer:
            Seat.objects.filter(pk=seat.id).update(epoch=F("epoch") + 1)
            writer.reload()


def _bad_code() -> Unknown:
    return Unknown(_("No table has that code. The GM may have replaced the link."), field="code")


def _target(writer: Writer, seat_id: str) -> engine.Seat:
    if seat_id not in writer.table.members:
        raise Unknown(_("There is no such seat at this table."))
    return writer.table.seat(seat_id)


def _add(writer: Writer, name: str, **fields: object) -> Seat:
    if len(writer.table.members) >= MAX_SEATS:
        raise Refusal(_("This table is full: it has %(limit)s seats.") % {"limit": MAX_SEATS})
    seat = Seat.objects.create(table_id=writer.table.id, name=_unused_name(writer, name), **fields)
    writer.announce("seat", f"{seat.name} takes a seat.")
    return seat


def _unused_name(writer: Writer, name: str) -> str:
    taken = {member.seat.name for member in writer.table.members.values()}
    variants = (name if number == 1 else f"{name[:76]} {number}" for number in count(1))
    return next(variant for variant in variants if variant not in taken)


def _has_room_for_a_player(writer: Writer) -> bool:
    return len(writer.table.snapshot.game.players) < writer.table.ruleset.players[1]


def _playing_now(writer: Writer, seat: engine.Seat) -> bool:
    ruleset = writer.table.ruleset
    if seat.role != "player" or ruleset.running is None:
        return False
    view = writer.table.snapshot.view(seat)
    return ruleset.running(view) and ruleset.dealt_in(view)


def _check_bots(writer: Writer) -> None:
    if writer.table.ruleset.bot is None:
        raise Refusal(_("%(game)s has no bots.") % {"game": writer.table.ruleset.name})


def _set_bot(writer: Writer, target: engine.Seat, bot: bool) -> None:
    _check_bots(writer)
    if target.role != "player":
        raise Refusal(_("%(name)s is not playing.") % {"name": target.name})
    Seat.objects.filter(pk=target.id).update(bot=bot)
    text = f"A bot plays for {target.name}." if bot else f"{target.name} takes over from the bot."
    writer.announce("seat", text)


def _set_role(writer: Writer, target: engine.Seat, role: str) -> None:
    if target.host:
        raise Refusal(_("Hand the table to another seat first."))
    if _playing_now(writer, target):
        raise Refusal(_("%(name)s is in the game. Wait until it ends.") % {"name": target.name})
    if role == "player" and not writer.table.ruleset.is_rpg and not _has_room_for_a_player(writer):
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
