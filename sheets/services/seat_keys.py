"""The keys to guests' seats, and what becomes of them when someone signs in or out."""

from collections.abc import Iterable

from django.db.models import F
from django.utils.translation import gettext as _

from rulesets.engine import Forbidden, Refusal, Unknown
from sheets.models import Seat, Token
from sheets.services import seats, tokens
from sheets.services.tokens import Caller
from sheets.services.writing import locked


def renew(table_id: str, seat_id: str, target_id: str) -> str:
    """A new key to a guest's seat. Their old ones stop working."""
    with locked(table_id) as writer:
        target = seats.at_table(writer, target_id)
        if writer.table.is_tv(target.id):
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


def seat_of(key: str) -> Seat:
    seat = (
        seats.of_caller(Caller(None, frozenset([tokens.digest(key)])))
        .select_related("table")
        .first()
    )
    if seat is None:
        raise Unknown(_("This link no longer opens a seat. Ask the GM for a new one."))
    return seat


def attach_to_account(keys: Iterable[str], user_id: int) -> None:
    """A guest has signed up or in. From now on the account opens their seats, not the keys."""
    for seat in seats.of_caller(Caller(None, frozenset(map(tokens.digest, keys)))).filter(tv=False):
        with locked(seat.table_id) as writer:
            if writer.table.seat_of_user(user_id) is None:
                Seat.objects.filter(pk=seat.id).update(user_id=user_id, epoch=F("epoch") + 1)
                seat.tokens.all().delete()
                writer.reload()


def make_viewers_reconnect(user_id: int) -> None:
    """A socket outlives the session that opened it, unless it is made to sign in again."""
    for seat in seats.of_caller(Caller(user_id)):
        with locked(seat.table_id) as writer:
            Seat.objects.filter(pk=seat.id).update(epoch=F("epoch") + 1)
            writer.reload()
