"""The GM's private notes."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from sheets.core.access import sitting_at
from sheets.core.api_base import replies
from sheets.core.api_shapes import Done, Words, Written
from sheets.prep.kinds import KINDS
from sheets.prep.models import GmNote
from sheets.prep.services import prepared
from sheets.prep.state import listed_at

router = Router(tags=["GM notes"])
ALL = "tables/{id:table_id}/gm-notes"
ONE = ALL + "/{id:note_id}"


class Named(BaseModel):
    id: str
    name: str
    version: int


@router.get("tables/{id:table_id}/prepared", response=replies(dict[str, list[Named]]))
def list_prepared(request: HttpRequest, table_id: str) -> dict[str, list[Named]]:
    """The names of all that the GM has prepared, by kind, without the texts."""
    sitting = sitting_at(request, table_id)
    prepared.check_gm(sitting.table, sitting.seat)
    return {
        KINDS[model].slug: [Named(**one._asdict()) for one in items]
        for model, items in listed_at(sitting.table).items()
    }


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
