from dataclasses import asdict

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from rulesets.engine import Document, Model
from rulesets.engine.files import read_character
from sheets.characters.services import characters, moves, notes, offers
from sheets.core.access import sitting_at
from sheets.core.api_base import account_of, replies, request_key
from sheets.core.api_shapes import FILE_BODY, Created, Done
from sheets.core.archive import archive_of

router = Router(tags=["characters"])
ONE = "tables/{id:table_id}/characters/{id:character_id}"


class Kept(Created):
    table: str


class Archived(Created):
    name: str


class Destination(Model):
    table: str


class Decision(Model):
    accept: bool


class NoteText(Model):
    text: str
    version: int


class Note(BaseModel):
    kind: str
    text: str
    version: int
    editable: bool


@router.post("characters", response=replies(Kept), openapi_extra=FILE_BODY)
def keep_character(request: HttpRequest) -> Kept:
    """Keep a character with no group, at the caller's private table."""
    user_id, file = account_of(request), read_character(request.body)
    table_id, character_id = characters.keep(user_id, file, key=request_key(request))
    return Kept(id=character_id, table=table_id)


@router.post("tables/{id:table_id}/characters", response=replies(Created), openapi_extra=FILE_BODY)
def add_character(request: HttpRequest, table_id: str) -> Created:
    seat = sitting_at(request, table_id).seat
    file = read_character(request.body)
    return Created(id=characters.add(table_id, seat.id, file, key=request_key(request)))


@router.get(ONE, response=replies(Document))
def export_character(
    request: HttpRequest, table_id: str, character_id: str, private_notes: bool = True
) -> Document:
    """Pass `private_notes=false` for a file to hand to someone else."""
    sitting = sitting_at(request, table_id)
    file = characters.exported(sitting.table, sitting.seat, character_id, private=private_notes)
    return file.as_document(with_game=True)


@router.get("tables/{id:table_id}/archive", response=replies(list[Archived]))
def list_archive(request: HttpRequest, table_id: str) -> list[Archived]:
    archive = archive_of(table_id, sitting_at(request, table_id).seat)
    return [Archived(id=key, name=name) for key, name in archive.values_list("id", "name")]


@router.post(f"{ONE}/restore", response=replies(Done))
def restore_character(request: HttpRequest, table_id: str, character_id: str) -> Done:
    characters.restore(table_id, sitting_at(request, table_id).seat.id, character_id)
    return Done()


@router.post(f"{ONE}/bring", response=replies(Done))
def bring_character(
    request: HttpRequest, table_id: str, character_id: str, body: Destination
) -> Done:
    """Ask to move a character from the caller's private table to a group's."""
    seat, group = sitting_at(request, table_id).seat, sitting_at(request, body.table).table
    offers.offer(table_id, seat.id, character_id, group.id)
    return Done()


@router.post(f"{ONE}/withdraw", response=replies(Done))
def withdraw_character(request: HttpRequest, table_id: str, character_id: str) -> Done:
    """Take back the request to move a character, or put away the GM’s refusal."""
    offers.withdraw(table_id, sitting_at(request, table_id).seat.id, character_id)
    return Done()


@router.post(f"{ONE}/take-home", response=replies(Done))
def take_character_home(request: HttpRequest, table_id: str, character_id: str) -> Done:
    moves.take_home(table_id, sitting_at(request, table_id).seat.id, character_id)
    return Done()


@router.post("tables/{id:table_id}/applicants/{id:character_id}", response=replies(Done))
def decide_applicant(
    request: HttpRequest, table_id: str, character_id: str, body: Decision
) -> Done:
    offers.decide(table_id, sitting_at(request, table_id).seat.id, character_id, accept=body.accept)
    return Done()


@router.get(f"{ONE}/notes", response=replies(list[Note]))
def read_notes(request: HttpRequest, table_id: str, character_id: str) -> list[Note]:
    sitting = sitting_at(request, table_id)
    return [
        Note(**asdict(one)) for one in notes.readable(sitting.table, sitting.seat, character_id)
    ]


@router.put(f"{ONE}/notes/{{kind}}", response=replies(Note))
def save_notes(
    request: HttpRequest, table_id: str, character_id: str, kind: notes.Kind, body: NoteText
) -> Note:
    """`version` is the one that was read. 409 if somebody has saved since."""
    seat = sitting_at(request, table_id).seat
    return Note(
        **asdict(notes.save(table_id, seat.id, character_id, kind, body.text, body.version))
    )
