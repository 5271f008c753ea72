"""Portraits and the pictures of handouts, for those who may see them."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from sheets.base import uploads
from sheets.base.http import done, picture_response, uploaded
from sheets.characters.services import portraits
from sheets.characters.state import portrait_keys
from sheets.core.access import sitting_with


@require_safe
def portrait(request: HttpRequest, character_id: str) -> HttpResponse:
    sitting = sitting_with(request, character_id)
    image = portraits.picture(sitting.table, sitting.seat, character_id)
    current = request.GET.get("v") == portrait_keys(sitting.table).get(character_id)
    return picture_response(image, kept=current)


@require_POST
def save_portrait(request: HttpRequest, character_id: str) -> HttpResponse:
    sitting = sitting_with(request, character_id)
    upload = uploaded(request, uploads.MAX_BYTES)
    portraits.save(sitting.table.id, sitting.seat.id, character_id, upload)
    return done()


@require_POST
def delete_portrait(request: HttpRequest, character_id: str) -> HttpResponse:
    sitting = sitting_with(request, character_id)
    portraits.delete(sitting.table.id, sitting.seat.id, character_id)
    return done()
