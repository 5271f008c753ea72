"""A table's compendium: all of it for the GM, and for anyone else what is on sale."""

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import BaseModel, Field

from rulesets.engine import Document, Model
from rulesets.engine.things import Thing, checked, describe
from sheets.compendium.formats.files import CONTENT_TYPES
from sheets.compendium.models import CompendiumEntry
from sheets.compendium.replies import Cards, character_cards, compendium_cards, file_reply
from sheets.compendium.services import entries, exchange, giving, proposals
from sheets.core.access import Sitting, sitting_at
from sheets.core.api_base import replies, request_key
from sheets.core.api_shapes import BINARY, SENDS_A_PDF, TAKES_A_FILE, Done, Events, sends
from sheets.decks.formats.limits import MAX_FILE_BYTES

router = Router(tags=["compendium"])
ALL = "tables/{id:table_id}/compendium"
ONE = ALL + "/things/{id:entry_id}"
PROPOSAL = ALL + "/proposals/{id:entry_id}"


class Draft(Model):
    thing: Thing


class EntryBody(Draft):
    on_sale: bool = False
    version: int | None = Field(None, description="The one that was read, to refuse a clash.")


class ProposalBody(Draft):
    character: str = Field("", description="The id of the character that is to have it.")


class Acceptance(Model):
    thing: Thing | None = Field(None, description="With the GM’s changes.")
    on_sale: bool = False


class DescribedThing(BaseModel):
    thing: Document
    does: str

    @staticmethod
    def of(sitting: Sitting, thing: Thing) -> "DescribedThing":
        does = describe(entries.rules_at(sitting.table), thing)
        return DescribedThing(thing=thing.as_document(), does=does)


class SavedThing(DescribedThing):
    id: str
    on_sale: bool
    version: int
    proposer: str | None = Field(description="A seat’s id, while it is a proposal.")
    character: str | None


class OfferedPack(BaseModel):
    id: str
    name: str


def _saved(sitting: Sitting, entry: CompendiumEntry) -> SavedThing:
    return SavedThing(
        **dict(DescribedThing.of(sitting, entry.thing)),
        id=entry.id,
        on_sale=entry.on_sale,
        version=entry.version,
        proposer=entry.proposer_id,
        character=entry.proposed_for or None,
    )


@router.get(ALL, response=replies(list[SavedThing]))
def list_things(request: HttpRequest, table_id: str, search: str = "") -> list[SavedThing]:
    sitting = sitting_at(request, table_id)
    return [_saved(sitting, one) for one in entries.listed(sitting.table, sitting.seat, search)]


@router.post(ALL, response=replies(SavedThing | None))
def create_thing(request: HttpRequest, table_id: str, body: EntryBody) -> SavedThing | None:
    """The reply is null in a game that keeps the table's things as its own cards."""
    sitting = sitting_at(request, table_id)
    entry = entries.save(table_id, sitting.seat.id, None, body.thing, on_sale=body.on_sale)
    return _saved(sitting, entry) if entry else None


@router.post(f"{ALL}/preview", response=replies(DescribedThing))
def preview_thing(request: HttpRequest, table_id: str, body: Draft) -> DescribedThing:
    sitting = sitting_at(request, table_id)
    return DescribedThing.of(sitting, checked(entries.rules_at(sitting.table), body.thing))


@router.get(ONE, response=replies(SavedThing))
def read_thing(request: HttpRequest, table_id: str, entry_id: str) -> SavedThing:
    sitting = sitting_at(request, table_id)
    return _saved(sitting, entries.find(sitting.table, sitting.seat, entry_id))


@router.put(ONE, response=replies(SavedThing))
def replace_thing(
    request: HttpRequest, table_id: str, entry_id: str, body: EntryBody
) -> SavedThing:
    seat = sitting_at(request, table_id).seat
    entries.save(
        table_id, seat.id, entry_id, body.thing, on_sale=body.on_sale, version=body.version
    )
    return read_thing(request, table_id, entry_id)


@router.delete(ONE, response=replies(Done))
def delete_thing(request: HttpRequest, table_id: str, entry_id: str) -> Done:
    entries.delete(table_id, sitting_at(request, table_id).seat.id, entry_id)
    return Done()


@router.post(f"{ONE}/give", response=replies(Events))
def give_thing(request: HttpRequest, table_id: str, entry_id: str, body: giving.Gift) -> Events:
    seat = sitting_at(request, table_id).seat
    return Events.of(giving.give(table_id, seat.id, entry_id, body, request_key(request)))


@router.post(f"{ONE}/buy", response=replies(Events))
def buy_thing(request: HttpRequest, table_id: str, entry_id: str, body: giving.Purchase) -> Events:
    seat = sitting_at(request, table_id).seat
    return Events.of(giving.buy(table_id, seat.id, entry_id, body, request_key(request)))


@router.get(f"{ALL}/proposals", response=replies(list[SavedThing]))
def list_proposals(request: HttpRequest, table_id: str) -> list[SavedThing]:
    sitting = sitting_at(request, table_id)
    return [_saved(sitting, one) for one in proposals.known_to(sitting.table, sitting.seat)]


@router.post(f"{ALL}/proposals", response=replies(SavedThing))
def propose_thing(request: HttpRequest, table_id: str, body: ProposalBody) -> SavedThing:
    sitting = sitting_at(request, table_id)
    return _saved(sitting, proposals.propose(table_id, sitting.seat.id, body.thing, body.character))


@router.post(f"{PROPOSAL}/accept", response=replies(SavedThing | None))
def accept_proposal(
    request: HttpRequest, table_id: str, entry_id: str, body: Acceptance | None = None
) -> SavedThing | None:
    sitting, body = sitting_at(request, table_id), body or Acceptance()
    entry = proposals.accept(table_id, sitting.seat.id, entry_id, body.thing, on_sale=body.on_sale)
    return _saved(sitting, entry) if entry else None


@router.delete(PROPOSAL, response=replies(Done))
def decline_proposal(request: HttpRequest, table_id: str, entry_id: str) -> Done:
    proposals.decline(table_id, sitting_at(request, table_id).seat.id, entry_id)
    return Done()


@router.get(f"{ALL}/packs", response=replies(list[OfferedPack]))
def list_packs(request: HttpRequest, table_id: str) -> list[OfferedPack]:
    packs = entries.rules_at(sitting_at(request, table_id).table).packs
    return [OfferedPack(id=one.id, name=one.name) for one in packs]


@router.post(ALL + "/packs/{slug:pack_id}", response=replies(exchange.Report))
def add_pack(request: HttpRequest, table_id: str, pack_id: str) -> exchange.Report:
    return exchange.add_pack(table_id, sitting_at(request, table_id).seat.id, pack_id)


@router.post(f"{ALL}/file", response=replies(exchange.Report), openapi_extra=TAKES_A_FILE)
def import_things(request: HttpRequest, table_id: str, replace: bool = False) -> exchange.Report:
    seat = sitting_at(request, table_id).seat
    return exchange.read_file(table_id, seat.id, request.read(MAX_FILE_BYTES + 1), replace=replace)


_SENDS_A_FILE = sends(dict.fromkeys(CONTENT_TYPES.values(), BINARY))


@router.get(ALL + "/file.{slug:extension}", response=replies(None), openapi_extra=_SENDS_A_FILE)
def export_things(request: HttpRequest, table_id: str, extension: str) -> HttpResponse:
    return file_reply(sitting_at(request, table_id), extension)


@router.get(f"{ALL}/cards.pdf", response=replies(None), openapi_extra=SENDS_A_PDF)
def print_compendium(request: HttpRequest, table_id: str, asked: Query[Cards]) -> HttpResponse:
    return compendium_cards(sitting_at(request, table_id), asked)


HELD = "tables/{id:table_id}/characters/{id:character_id}/things.pdf"


@router.get(HELD, response=replies(None), openapi_extra=SENDS_A_PDF)
def print_things(
    request: HttpRequest, table_id: str, character_id: str, asked: Query[Cards]
) -> HttpResponse:
    return character_cards(sitting_at(request, table_id), character_id, asked)
