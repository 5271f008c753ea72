"""Portraits and the pictures of handouts. A request's body is the picture's file."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from sheets.base.http import picture_response
from sheets.core.access import sitting_at
from sheets.core.api_base import account_of, replies
from sheets.core.api_shapes import SENDS_A_PICTURE, TAKES_A_FILE, Done, sent_picture
from sheets.services import handouts, library, portraits

router = Router(tags=["pictures"])
PORTRAIT = "tables/{id:table_id}/characters/{id:character_id}/portrait"
HANDOUT = "tables/{id:table_id}/handouts/{id:handout_id}/picture"
FOE = "foes/{id:foe_id}/portrait"


@router.get(PORTRAIT, response=replies(None), openapi_extra=SENDS_A_PICTURE)
def read_portrait(request: HttpRequest, table_id: str, character_id: str) -> HttpResponse:
    sitting = sitting_at(request, table_id)
    return picture_response(portraits.picture(sitting.table, sitting.seat, character_id))


@router.put(PORTRAIT, response=replies(Done), openapi_extra=TAKES_A_FILE)
def save_portrait(request: HttpRequest, table_id: str, character_id: str) -> Done:
    portraits.save(
        table_id, sitting_at(request, table_id).seat.id, character_id, sent_picture(request)
    )
    return Done()


@router.delete(PORTRAIT, response=replies(Done))
def delete_portrait(request: HttpRequest, table_id: str, character_id: str) -> Done:
    portraits.delete(table_id, sitting_at(request, table_id).seat.id, character_id)
    return Done()


@router.get(FOE, response=replies(None), openapi_extra=SENDS_A_PICTURE)
def read_foe_portrait(request: HttpRequest, foe_id: str) -> HttpResponse:
    return picture_response(library.portrait(account_of(request), foe_id))


@router.put(FOE, response=replies(Done), openapi_extra=TAKES_A_FILE)
def save_foe_portrait(request: HttpRequest, foe_id: str) -> Done:
    library.set_portrait(account_of(request), foe_id, sent_picture(request))
    return Done()


@router.delete(FOE, response=replies(Done))
def delete_foe_portrait(request: HttpRequest, foe_id: str) -> Done:
    library.set_portrait(account_of(request), foe_id, None)
    return Done()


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
