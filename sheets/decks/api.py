from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import BaseModel, Field

from rulesets.engine import Document
from sheets.base.http import picture_response
from sheets.core.access import caller_of
from sheets.core.api_base import account_of, replies
from sheets.core.api_shapes import (
    BINARY,
    SENDS_A_PDF,
    SENDS_A_PICTURE,
    TAKES_A_FILE,
    Created,
    Done,
    sends,
    sent_picture,
)
from sheets.decks.formats.catalog import catalog
from sheets.decks.formats.document import to_document
from sheets.decks.formats.files import CONTENT_TYPES, FileFormat
from sheets.decks.formats.limits import MAX_PICTURED_FILE_BYTES
from sheets.decks.replies import file_reply, product_reply
from sheets.decks.services import decks, picture_rows
from sheets.decks.services.card_jobs import Choices, Product
from sheets.decks.sources import OWN, source_of

router = Router(tags=["decks"])
ONE = "decks/{id:deck_id}"
PICTURE = ONE + "/cards/{int:place}/picture"

_FILES = {kind.partition(";")[0]: BINARY for kind in CONTENT_TYPES.values()}
_FILES["application/json"] = {"schema": {"type": "object"}}


def _file_in(request: HttpRequest) -> bytes:
    """Not `request.body`, whose limit is below a deck's. One byte too many shows the excess."""
    return request.read(MAX_PICTURED_FILE_BYTES + 1)


class Listed(BaseModel):
    key: str = Field(description="What printing and exporting take as `deck`.")
    name: str
    id: str | None = Field(None, description="Only the caller's own decks have one.")


class Stored(Created):
    key: str
    version: int
    notes: list[str] = Field(description="What was guessed or left out.")


class Own(Created):
    version: int
    deck: Document


@router.get("decks", response=replies(list[Listed]))
def list_decks(request: HttpRequest) -> list[Listed]:
    """The rulesets' decks, then the caller's own."""
    own = decks.owned_by(caller_of(request).user_id).values_list("id", "name")
    return [
        *(Listed(key=key, name=entry.deck.name) for key, entry in catalog().items()),
        *(Listed(key=OWN + deck_id, name=name, id=deck_id) for deck_id, name in own),
    ]


@router.post("decks", response=replies(Stored), openapi_extra=TAKES_A_FILE)
def import_deck(request: HttpRequest, name: str = "") -> Stored:
    """The body is a deck file in any format. `name` serves if the file has none of its own."""
    user_id, reading = account_of(request), decks.read_file(_file_in(request), name)
    deck_id = decks.create(user_id, reading.deck)
    return Stored(id=deck_id, key=OWN + deck_id, version=0, notes=reading.notes)


@router.get("decks/export", response=replies(None), openapi_extra=sends(_FILES))
def export_deck(request: HttpRequest, deck: str = "", format: FileFormat = "json") -> HttpResponse:
    return file_reply(source_of(request, deck).deck, format)


@router.get("decks/{slug:product}.pdf", response=replies(None), openapi_extra=SENDS_A_PDF)
def print_deck(request: HttpRequest, product: Product, choices: Query[Choices]) -> HttpResponse:
    """The cards, the GM's booklet of notes on them, or a page to calibrate a printer."""
    return product_reply(request, product, choices)


@router.get(ONE, response=replies(Own))
def read_own_deck(request: HttpRequest, deck_id: str) -> Own:
    saved = decks.load(account_of(request), deck_id)
    return Own(id=saved.id, version=saved.version, deck=to_document(saved.with_pictures()))


@router.put(ONE, response=replies(Stored), openapi_extra=TAKES_A_FILE)
def replace_deck(request: HttpRequest, deck_id: str, version: int) -> Stored:
    """`version` is the one that was read. 409 if the deck has been saved since."""
    user_id = account_of(request)
    name = decks.load(user_id, deck_id).deck.name
    reading = decks.read_file(_file_in(request), name, picture_rows.names(deck_id))
    version = decks.replace(user_id, deck_id, reading.deck, version)
    return Stored(id=deck_id, key=OWN + deck_id, version=version, notes=reading.notes)


@router.delete(ONE, response=replies(Done))
def delete_deck(request: HttpRequest, deck_id: str) -> Done:
    decks.delete(account_of(request), deck_id)
    return Done()


class Changed(BaseModel):
    version: int = Field(description="The deck’s.")


@router.get(PICTURE, response=replies(None), openapi_extra=SENDS_A_PICTURE)
def read_card_picture(request: HttpRequest, deck_id: str, place: int) -> HttpResponse:
    """`place` is the card's index in the deck's `cards`, from 0."""
    return picture_response(decks.picture_of(account_of(request), deck_id, place))


@router.put(PICTURE, response=replies(Changed), openapi_extra=TAKES_A_FILE)
def save_card_picture(request: HttpRequest, deck_id: str, place: int) -> Changed:
    user_id = account_of(request)
    return Changed(version=decks.set_picture(user_id, deck_id, place, sent_picture(request)))


@router.delete(PICTURE, response=replies(Changed))
def delete_card_picture(request: HttpRequest, deck_id: str, place: int) -> Changed:
    return Changed(version=decks.set_picture(account_of(request), deck_id, place, None))
