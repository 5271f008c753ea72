"""A table's adventures, and the GM's library of them. All of it is the GM's alone."""

from typing import Literal

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel

from rulesets.engine import Malformed
from sheets.adventures import texts
from sheets.adventures.files import MAX_FILE_BYTES
from sheets.adventures.models import TableAdventure
from sheets.adventures.services import foundry, library, pictures, storing
from sheets.adventures.shapes import ReadText, read_text
from sheets.base.http import download, picture_response
from sheets.core.access import sitting_at
from sheets.core.api_base import account_of, replies
from sheets.core.api_shapes import (
    BINARY,
    SENDS_A_PDF,
    SENDS_A_PICTURE,
    TAKES_A_FILE,
    Done,
    Words,
    Written,
    sends,
)
from sheets.pdf.replies import pdf_reply
from sheets.prep.services import prepared

router = Router(tags=["adventures"])
ALL = "tables/{id:table_id}/adventures"
ONE = ALL + "/{id:adventure_id}"
KEPT = "adventures/{id:kept_id}"


class ListedAdventure(BaseModel):
    id: str
    name: str


@router.get(ALL, response=replies(list[ListedAdventure]))
def list_adventures(request: HttpRequest, table_id: str) -> list[ListedAdventure]:
    sitting = sitting_at(request, table_id)
    prepared.check_gm(sitting.table, sitting.seat)
    return [ListedAdventure(id=one.id, name=one.name) for one in texts.adventures_at(sitting.table)]


@router.post(ALL, response=replies(ReadText), openapi_extra=TAKES_A_FILE)
def create_adventure(request: HttpRequest, table_id: str, name: str = "") -> ReadText:
    """`name` is the file's."""
    sitting = sitting_at(request, table_id)
    prepared.check_gm(sitting.table, sitting.seat)
    imported = storing.from_file(sitting, name, request.read(MAX_FILE_BYTES + 1))
    made = storing.add(table_id, sitting.seat.id, imported)
    return read_text(sitting_at(request, table_id), made.id, imported.warnings)


class ImportedTable(Written):
    warnings: list[str]


@router.post(
    "tables/{id:table_id}/random-tables/import",
    response=replies(ImportedTable),
    openapi_extra=TAKES_A_FILE,
)
def import_random_table(request: HttpRequest, table_id: str) -> ImportedTable:
    """From a Foundry RollTable file."""
    made = foundry.add_table(sitting_at(request, table_id), request.read(foundry.MAX_BYTES + 1))
    if made is None:
        raise Malformed(_("This is not a Foundry RollTable file."), field="file")
    return ImportedTable(**dict(Written.of(made[0])), warnings=made[1])


@router.get(ONE, response=replies(ReadText))
def read_adventure(request: HttpRequest, table_id: str, adventure_id: str) -> ReadText:
    """A note's or an encounter's id gives its text in the same shape."""
    return read_text(sitting_at(request, table_id), adventure_id)


@router.put(ONE, response=replies(ReadText))
def replace_adventure(
    request: HttpRequest, table_id: str, adventure_id: str, body: Words
) -> ReadText:
    seat = sitting_at(request, table_id).seat
    storing.save(table_id, seat.id, adventure_id, body.name, body.text, body.version)
    return read_adventure(request, table_id, adventure_id)


@router.delete(ONE, response=replies(Done))
def delete_adventure(request: HttpRequest, table_id: str, adventure_id: str) -> Done:
    prepared.delete(TableAdventure, table_id, sitting_at(request, table_id).seat.id, adventure_id)
    return Done()


@router.get(f"{ONE}/zip", response=replies(None), openapi_extra=sends({"application/zip": BINARY}))
def export_adventure(request: HttpRequest, table_id: str, adventure_id: str) -> HttpResponse:
    name, archive = storing.as_zip(sitting_at(request, table_id), adventure_id)
    return download(archive, name, "zip", "application/zip")


@router.get(f"{ONE}/booklet", response=replies(None), openapi_extra=SENDS_A_PDF)
def print_adventure(
    request: HttpRequest, table_id: str, adventure_id: str, paper: Literal["a4", "letter"] = "a4"
) -> HttpResponse:
    name, printed = storing.as_booklet(sitting_at(request, table_id), adventure_id, paper)
    return pdf_reply(printed, name)


@router.get(
    "tables/{id:table_id}/adventure-pictures/{id:picture_id}",
    response=replies(None),
    openapi_extra=SENDS_A_PICTURE,
)
def read_adventure_picture(request: HttpRequest, table_id: str, picture_id: str) -> HttpResponse:
    """Anyone at the table gets the one that is on show."""
    return picture_response(pictures.picture(sitting_at(request, table_id), picture_id))


@router.post(f"{ONE}/to-library", response=replies(ListedAdventure))
def keep_adventure(
    request: HttpRequest, table_id: str, adventure_id: str, replace: bool = False
) -> ListedAdventure:
    """409 if the library has a different one of its name, unless `replace` is true."""
    kept = library.keep(sitting_at(request, table_id), adventure_id, replacing=replace)
    return ListedAdventure(id=kept.id, name=kept.name)


@router.get("adventures", response=replies(list[ListedAdventure]))
def list_library_adventures(request: HttpRequest) -> list[ListedAdventure]:
    kept = library.of_user(account_of(request))
    return [ListedAdventure(id=one.id, name=one.name) for one in kept]


@router.delete(KEPT, response=replies(Done))
def delete_library_adventure(request: HttpRequest, kept_id: str) -> Done:
    library.find(library.of_user(account_of(request)), kept_id).delete()
    return Done()


@router.post("tables/{id:table_id}/library-adventures/{id:kept_id}", response=replies(ReadText))
def copy_library_adventure(request: HttpRequest, table_id: str, kept_id: str) -> ReadText:
    made = library.copy_to(sitting_at(request, table_id), kept_id)
    return read_adventure(request, table_id, made.id)
