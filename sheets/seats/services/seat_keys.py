"""The keys to guests' seats, and how a seat passes from one browser to another.

A GM can make a key to any guest's seat. So whenever a seat changes hands on somebody else's
word, its private text goes into a locker, and every earlier key stops working.
"""

from django.db.models import F
from django.utils.translation import gettext as _

from rulesets.engine import EVERYONE, Event, Forbidden, Refusal, Unknown
from sheets.core import held_seats, tokens
from sheets.core.models import Seat, Token
from sheets.core.tokens import Caller
from sheets.core.writing import Writer, locked
from sheets.seats.services import lockers, seats


def renew(table_id: str, seat_id: str, target_id: str) -> str:
    """A new key to a guest's seat. Their old ones stop working."""
    with locked(table_id) as writer:
        target = seats.at_table(writer, target_id)
        if writer.table.is_tv(target.id):
            raise Forbidden(_("The GM makes the TV’s link under “TV screen” in the menu."))
        if seat_id != target.id:
            writer.host(seat_id)
            if not writer.table.ruleset.is_rpg:
                raise Refusal(
                    _(
                        "The link would show you their secrets. "
                        "They can open the join link and tap their name."
                    )
                )
        if writer.table.members[target.id].user_id is not None:
            raise Refusal(
                _("%(name)s has an account, and gets back in by signing in.")
                % {"name": target.name}
            )
        seat = Seat.objects.get(pk=target.id)
        if seat_id != target.id:
            hand_over(seat, Seat.Custody.OFFERED)
            announce(writer, f"{target.name} gets a new link to their seat.")
            key = replace(seat)
        else:
            key = make_private(seat)
        writer.reload()
        return key


def seat_of(key: str) -> Seat:
    if (seat := find(key)) is None:
        raise Unknown(
            _("This link no longer opens a seat. Open the table’s join link and tap your name.")
        )
    return seat


def find(key: str) -> Seat | None:
    return held_seats.of_caller(tokens.guest_with(key)).select_related("table").first()


def use_link(table_id: str, link: str, key: str) -> None:
    """Swap a link that others may have seen for a key that only its opener knows."""
    with locked(table_id) as writer:
        seat = find(link)
        if seat is None or seat.table_id != table_id or seat.custody == Seat.Custody.OWN:
            return
        if seat.custody == Seat.Custody.HANDED:
            # Its sitter may be a GM passing on a seat in which they mean to stay.
            seat.tokens.filter(digest=tokens.digest(link)).delete()
            hand_over(seat, Seat.Custody.HANDED)
            announce(writer, f"{seat.name}’s seat moves to another device.")
        make_private(seat, key)
        writer.reload()


def recognise(seat: Seat, caller: Caller) -> None:
    """A browser that is back in its seat needs no word for what it could read before."""
    with locked(seat.table_id) as writer:
        seat.refresh_from_db()
        held = caller.guest_digests.intersection(seat.tokens.values_list("digest", flat=True))
        if held and (own := lockers.opened_by_keys(seat, caller.guest_digests)):
            lockers.empty(seat, own)
            seat.tokens.exclude(digest__in=held).delete()
            _reconnect(seat)
            writer.reload()


def hand_over(seat: Seat, custody: Seat.Custody) -> None:
    """Clear a seat for whoever gets its next key."""
    # The key of an unopened link is the GM's as much as anyone's, so it proves nothing.
    known = seat.tokens.none() if seat.custody == Seat.Custody.OFFERED else seat.tokens.all()
    lockers.fill(seat, known.values_list("digest", flat=True))
    seat.custody, seat.word = custody, ""
    seat.save(update_fields=["custody", "word"])
    seat.claims.all().delete()
    revoke(seat)


def make_private(seat: Seat, key: str | None = None) -> str:
    """Leave the seat to whoever gets the key that this returns."""
    Seat.objects.filter(pk=seat.id, custody=Seat.Custody.OFFERED).update(
        custody=Seat.Custody.HANDED
    )
    return replace(seat, key)


def replace(seat: Seat, key: str | None = None) -> str:
    revoke(seat)
    return tokens.issue_for_seat(seat.id, key)


def revoke(seat: Seat) -> None:
    Token.objects.filter(seat=seat).delete()
    _reconnect(seat)


def announce(writer: Writer, text: str) -> None:
    """Not quietly, as other news of seats is: nobody may change places unnoticed."""
    writer.log(None, "seat", [Event(kind="seat", text=text, audience=EVERYONE)])


def make_viewers_reconnect(user_id: int) -> None:
    """A socket outlives the session that opened it, unless it is made to sign in again."""
    for seat in held_seats.of_caller(Caller(user_id)):
        with locked(seat.table_id) as writer:
            _reconnect(seat)
            writer.reload()


def _reconnect(seat: Seat) -> None:
    Seat.objects.filter(pk=seat.id).update(epoch=F("epoch") + 1)
