"""Portraits and the pictures of handouts. A request's body is the picture's file."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from sheets.base.http import picture_response
from sheets.characters.services import portraits
from sheets.core.access import sitting_at
from sheets.core.api_base import replies
from sheets.core.api_shapes import SENDS_A_PICTURE, TAKES_A_FILE, Done, sent_picture

router = Router(tags=["pictures"])
PORTRAIT = "tables/{id:table_id}/characters/{id:character_id}/portrait"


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
