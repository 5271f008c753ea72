"""The GM's private notes, whose shapes the other prepared things extend."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from rulesets.engine import Model
from sheets.access import sitting_at
from sheets.api.base import Done, replies
from sheets.models import GmNote
from sheets.models.preparation import Prepared
from sheets.services import prepared
from sheets.services.state import ShownHandout

router = Router(tags=["notes"])
ALL = "tables/{id:table_id}/notes"
ONE = ALL + "/{id:note_id}"


class Words(Model):
    name: str
    text: str = ""
    version: int | None = Field(
        None, description="The one that was read: 409 if it has changed since. Null overwrites."
    )


class Written(BaseModel):
    id: str
    name: str
    text: str
    version: int

    @staticmethod
    def of(item: Prepared | ShownHandout) -> "Written":
        return Written.model_validate(item, from_attributes=True)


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
