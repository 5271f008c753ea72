"""A returning guest asks for their seat, and the GM or host agrees without seeing its key."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from rulesets import engine
from rulesets.engine import Refusal, Unknown
from sheets.core import tokens
from sheets.core.models import Seat, Token
from sheets.core.state import TableState
from sheets.core.writing import locked
from sheets.seats.models import Claim
from sheets.seats.services import joining, seat_keys
from sheets.seats.state import claims_at

LIFETIME = timedelta(hours=1)
MAX_CLAIMS = 3  # on one seat; a newer one pushes out the oldest


def claimable(table: TableState) -> list[engine.Seat]:
    """An account signs in instead, the host has nobody to ask, and some bots never had a person."""
    with_keys = set(table.guest_seats.values())
    return [
        member.seat
        for member in table.members.values()
        if member.user_id is None
        and not (member.tv or member.seat.host)
        and (not member.seat.bot or member.seat.id in with_keys)
    ]


def waiting(table: TableState) -> list[Claim]:
    if not claims_at(table):
        return []
    free, oldest = {seat.id for seat in claimable(table)}, timezone.now() - LIFETIME
    return [claim for claim in claims_at(table) if claim.seat_id in free and claim.created > oldest]


def shown_to(table: TableState, seat: engine.Seat) -> list[Claim]:
    return [claim for claim in waiting(table) if seat.host or seat.id == claim.seat_id]


def with_key(table: TableState, key: str) -> Claim | None:
    return next((claim for claim in waiting(table) if claim.digest == tokens.digest(key)), None)


def make(code: str, seat_id: str, *, asker: str = "") -> tuple[Claim, str]:
    """Gives the key that will open the seat if the claim is confirmed. See `tokens.repeatable`."""
    with joining.locked_by_code(code) as writer:
        if seat_id not in {seat.id for seat in claimable(writer.table)}:
            raise Unknown(_("No guest has that seat. If it belongs to your account, sign in."))
        key = tokens.repeatable(asker, "claim", seat_id, writer.table.members[seat_id].epoch)
        claims = Claim.objects.filter(seat_id=seat_id)
        claim, _new = claims.update_or_create(
            seat_id=seat_id, digest=tokens.digest(key), defaults={"created": timezone.now()}
        )
        for old in claims.order_by("-created")[MAX_CLAIMS:]:
            old.delete()
        writer.reload()
        return claim, key


def withdraw(table_id: str, key: str) -> None:
    with locked(table_id) as writer:
        if claim := with_key(writer.table, key):
            Claim.objects.filter(pk=claim.id).delete()
            writer.reload()


def decide(table_id: str, seat_id: str, claim_id: str, *, confirm: bool) -> None:
    """Whoever sits in the seat may refuse, too."""
    with locked(table_id) as writer:
        claim = next((one for one in waiting(writer.table) if one.id == claim_id), None)
        if confirm or claim is None or claim.seat_id != seat_id:
            writer.host(seat_id)
        if claim is None and confirm:
            raise Refusal(_("They are no longer waiting. They can tap their name again."))
        Claim.objects.filter(pk=claim_id, seat__table=table_id).delete()
        if claim and confirm:
            seat = Seat.objects.get(pk=claim.seat_id)
            seat_keys.hand_over(seat, Seat.Custody.HANDED)
            Token.objects.create(digest=claim.digest, seat=seat)
            Seat.objects.filter(pk=seat.id).update(bot=False)
            host = writer.table.seat(seat_id).name
            seat_keys.announce(writer, f"{host} gives {seat.name}’s seat to another device.")
            if seat.lockers.filter(word="").exists():
                left = _(
                    "Your earlier whispers with other players stay with the browser that had "
                    "this seat, since you had chosen no secret word."
                )
                writer.announce("seat", left, to=engine.only(seat.id))
        writer.reload()
