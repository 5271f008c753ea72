"""The GM's private notes."""

from django.http import HttpRequest
from ninja import Router

from sheets.access import sitting_at
from sheets.api.base import replies
from sheets.api.shapes import Done, Words, Written
from sheets.models import GmNote
from sheets.services import prepared

router = Router(tags=["GM notes"])
ALL = "tables/{id:table_id}/gm-notes"
ONE = ALL + "/{id:note_id}"


@router.get(ALL, response=replies(list[Written]))
def list_gm_notes(request: HttpRequest, table_id: str) -> list[Written]:
    sitting = sitting_at(request, table_id)
    return [Written.of(one) for one in prepared.all_of(GmNote, sitting.table, sitting.seat)]


@router.post(ALL, response=replies(Written))
def create_gm_note(request: HttpRequest, table_id: str, body: Words) -> Written:
    seat = sitting_at(request, table_id).seat
    return Written.of(prepared.save_note(table_id, seat.id, None, body.name, body.text))


@router.get(ONE, response=replies(Written))
def read_gm_note(request: HttpRequest, table_id: str, note_id: str) -> Written:
    sitting = sitting_at(request, table_id)
    return Written.of(prepared.find(GmNote, sitting.table, sitting.seat, note_id))


@router.put(ONE, response=replies(Written))
def replace_gm_note(request: HttpRequest, table_id: str, note_id: str, body: Words) -> Written:
    seat = sitting_at(request, table_id).seat
    return Written.of(
        prepared.save_note(table_id, seat.id, note_id, body.name, body.text, body.version)
    )


@router.delete(ONE, response=replies(Done))
def delete_gm_note(request: HttpRequest, table_id: str, note_id: str) -> Done:
    prepared.delete(GmNote, table_id, sitting_at(request, table_id).seat.id, note_id)
    return Done()
