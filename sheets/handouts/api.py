"""Handouts: all of them for the GM, and for anyone else those that they are shown."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import Field

from rulesets.engine import Model, Unknown
from sheets.base.http import picture_response
from sheets.core.access import Sitting, sitting_at
from sheets.core.api_base import replies
from sheets.core.api_shapes import SENDS_A_PICTURE, TAKES_A_FILE, Done, Words, Written, sent_picture
from sheets.handouts import services as handouts
from sheets.handouts.models import Handout
from sheets.handouts.state import shown_at
from sheets.prep.services import prepared

router = Router(tags=["handouts"])
ALL = "tables/{id:table_id}/handouts"
ONE = ALL + "/{id:handout_id}"


class Readers(Model):
    to_all: bool = False
    seats: list[str] = Field([], max_length=200, description="The ids of seats.")


class SavedHandout(Written):
    has_picture: bool
    to_all: bool
    seats: list[str] = Field(description="Who is shown it. Only the GM learns of others.")


def _known_to(sitting: Sitting, only: str | None = None) -> list[SavedHandout]:
    table, seat = sitting.table, sitting.seat
    if not seat.is_gm:
        return [
            SavedHandout(
                **dict(Written.of(one)),
                has_picture=one.has_picture,
                to_all=one.to_all,
                seats=list(one.seats & {seat.id}),
            )
            for one in handouts.shown_to(table, seat)
            if only in (None, one.id)
        ]
    stored = prepared.all_of(Handout, table, seat)
    pictured = handouts.with_pictures(table, seat)
    readers = {one.id: one.seats & table.members.keys() for one in shown_at(table)}
    return [
        SavedHandout(
            **dict(Written.of(one)),
            has_picture=one.id in pictured,
            to_all=one.shown_to_all,
            seats=sorted(readers.get(one.id, ())),
        )
        for one in (stored.filter(pk=only) if only else stored)
    ]


@router.get(ALL, response=replies(list[SavedHandout]))
def list_handouts(request: HttpRequest, table_id: str) -> list[SavedHandout]:
    return _known_to(sitting_at(request, table_id))


@router.get(ONE, response=replies(SavedHandout))
def read_handout(request: HttpRequest, table_id: str, handout_id: str) -> SavedHandout:
    for one in _known_to(sitting_at(request, table_id), handout_id):
        return one
    raise Unknown(_("There is no such handout."))


@router.post(ALL, response=replies(SavedHandout))
def create_handout(request: HttpRequest, table_id: str, body: Words) -> SavedHandout:
    """Nobody sees it until it is shown."""
    seat = sitting_at(request, table_id).seat
    made = handouts.save(table_id, seat.id, None, body.name, body.text)
    return read_handout(request, table_id, made.id)


@router.put(ONE, response=replies(SavedHandout))
def replace_handout(
    request: HttpRequest, table_id: str, handout_id: str, body: Words
) -> SavedHandout:
    seat = sitting_at(request, table_id).seat
    handouts.save(table_id, seat.id, handout_id, body.name, body.text, body.version)
    return read_handout(request, table_id, handout_id)


@router.delete(ONE, response=replies(Done))
def delete_handout(request: HttpRequest, table_id: str, handout_id: str) -> Done:
    prepared.delete(Handout, table_id, sitting_at(request, table_id).seat.id, handout_id)
    return Done()


@router.post(f"{ONE}/show", response=replies(SavedHandout))
def show_handout(
    request: HttpRequest, table_id: str, handout_id: str, body: Readers
) -> SavedHandout:
    """Set who sees it from now on. With nobody named, it is put away."""
    seat = sitting_at(request, table_id).seat
    handouts.show(table_id, seat.id, handout_id, to_all=body.to_all, seats=body.seats)
    return read_handout(request, table_id, handout_id)


HANDOUT = "tables/{id:table_id}/handouts/{id:handout_id}/picture"


@router.get(HANDOUT, response=replies(None), openapi_extra=SENDS_A_PICTURE)
def read_handout_picture(request: HttpRequest, table_id: str, handout_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    return picture_response(handouts.picture(sitting.table, sitting.seat, handout_id))


@router.put(HANDOUT, response=replies(Done), openapi_extra=TAKES_A_FILE)
def save_handout_picture(request: HttpRequest, table_id: str, handout_id: str) -> Done:
    seat = sitting_at(request, table_id).seat
    handouts.set_picture(table_id, seat.id, handout_id, sent_picture(request))
    return Done()


@router.delete(HANDOUT, response=replies(Done))
def delete_handout_picture(request: HttpRequest, table_id: str, handout_id: str) -> Done:
    handouts.set_picture(table_id, sitting_at(request, table_id).seat.id, handout_id, None)
    return Done()
