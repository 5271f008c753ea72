from django.http import HttpRequest
from ninja import Router
from ninja.errors import AuthenticationError
from pydantic import BaseModel, Field

from rulesets.engine import Model, Name
from sheets.core import tokens
from sheets.core.access import sitting_at
from sheets.core.api_base import Bearer, account_of, replies, request_key
from sheets.core.api_shapes import Created, Done
from sheets.seats.services import joining, keeping_seats, seat_keys, seats

router = Router(tags=["seats"])


class Joining(Model):
    code: str = Field(max_length=100)
    name: Name
    onlooker: bool = False
    as_account: bool = False


class GuestToken(BaseModel):
    token: str


class Joined(GuestToken):
    table: str
    seat: str
    role: str = Field(description="`onlooker` too when every player’s seat was taken.")


class GuestKey(Model):
    token: str = Field(max_length=100)


@router.post("join", auth=None, response=replies(Joined))
def join(request: HttpRequest, body: Joining) -> Joined:
    """Join as a guest. With an account's token and `as_account`, the seat is that account's."""
    caller = Bearer()(request) if body.as_account else None
    if body.as_account and (caller is None or caller.user_id is None):
        raise AuthenticationError
    user_id = caller.user_id if caller else None
    seat, key = joining.join(
        body.code, body.name, user_id=user_id, onlooker=body.onlooker, asker=request_key(request)
    )
    token = key or request.headers["Authorization"].partition(" ")[2]
    return Joined(token=token, table=seat.table_id, seat=seat.id, role=seat.role)


@router.post("seats/keep", response=replies(Created))
def keep_seat(request: HttpRequest, body: GuestKey) -> Created:
    """Make the seat of a guest's token this account's. The guest's token stops working."""
    user_id, seat = account_of(request), seat_keys.seat_of(body.token)
    keeping_seats.keep(user_id, seat, tokens.guest_with(body.token))
    return Created(id=seat.id)


@router.patch("tables/{id:table_id}/seats/{id:seat_id}", response=replies(Done))
def update_seat(request: HttpRequest, table_id: str, seat_id: str, body: seats.SeatChanges) -> Done:
    """Giving a seat the role `gm`, or making it `host`, hands the table over."""
    seats.update(table_id, sitting_at(request, table_id).seat.id, seat_id, body)
    return Done()


@router.delete("tables/{id:table_id}/seats/{id:seat_id}", response=replies(Done))
def remove_seat(request: HttpRequest, table_id: str, seat_id: str) -> Done:
    seats.remove(table_id, sitting_at(request, table_id).seat.id, seat_id)
    return Done()


@router.post("tables/{id:table_id}/seats/{id:seat_id}/token", response=replies(GuestToken))
def replace_guest_token(request: HttpRequest, table_id: str, seat_id: str) -> GuestToken:
    """Give a guest their seat back, locking away its private notes and whispers.

    The token also opens the page /seat/TOKEN/, which uses it up.
    """
    seat = sitting_at(request, table_id).seat
    return GuestToken(token=seat_keys.renew(table_id, seat.id, seat_id))


@router.post("tables/{id:table_id}/bots", response=replies(Created))
def add_bot(request: HttpRequest, table_id: str) -> Created:
    return Created(id=seats.add_bot(table_id, sitting_at(request, table_id).seat.id).id)
