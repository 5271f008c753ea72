"""The caller's library of foes, and each game's starter foes."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel

from rulesets.engine import Document, Unknown
from rulesets.engine.rpg.foes import starters
from sheets.base.http import picture_response
from sheets.core import games
from sheets.core.access import sitting_at
from sheets.core.api_base import account_of, replies, request_key
from sheets.core.api_shapes import (
    FILE_BODY,
    SENDS_A_PICTURE,
    TAKES_A_FILE,
    Done,
    Events,
    sent_picture,
)
from sheets.prep.models import LibraryFoe
from sheets.prep.services import foes, library

router = Router(tags=["foes"])


class ListedFoe(BaseModel):
    id: str
    name: str
    ruleset: str


class QuickFoe(library.QuickFoe):
    ruleset: str


def _listed(foe: LibraryFoe) -> ListedFoe:
    return ListedFoe(id=foe.id, name=foe.name, ruleset=foe.ruleset)


@router.get("foes", response=replies(list[ListedFoe]))
def list_foes(request: HttpRequest) -> list[ListedFoe]:
    return [_listed(foe) for foe in library.of_user(account_of(request)).defer("document")]


@router.post("foes", response=replies(ListedFoe), openapi_extra=FILE_BODY)
def save_foe(request: HttpRequest, replace: bool = False) -> ListedFoe:
    """409 if the library has a different foe of this name, unless `replace` is true."""
    return _listed(
        library.save(account_of(request), library.read_foe(request.body), replace=replace)
    )


@router.get("foes/{id:foe_id}", response=replies(Document))
def export_foe(request: HttpRequest, foe_id: str) -> Document:
    foe = library.find(library.of_user(account_of(request)), foe_id)
    return library.exported(foe)


@router.put("foes/{id:foe_id}", response=replies(ListedFoe), openapi_extra=FILE_BODY)
def replace_foe(request: HttpRequest, foe_id: str) -> ListedFoe:
    return _listed(library.update(account_of(request), foe_id, library.read_foe(request.body)))


@router.patch("foes/{id:foe_id}", response=replies(ListedFoe))
def edit_foe(request: HttpRequest, foe_id: str, body: library.FoeChanges) -> ListedFoe:
    """Change its name, its notes or some of its numbers. Whatever is left out stays."""
    return _listed(library.edit(account_of(request), foe_id, body))


@router.delete("foes/{id:foe_id}", response=replies(Done))
def delete_foe(request: HttpRequest, foe_id: str) -> Done:
    library.delete(account_of(request), foe_id)
    return Done()


@router.get("rulesets/{slug:ruleset_id}/foes", response=replies(list[Document]))
def list_starter_foes(request: HttpRequest, ruleset_id: str) -> list[Document]:
    """As character files. They are house data, and no part of the game's own rules."""
    if not (ruleset := games.seen_by(request, ruleset_id)).is_rpg:
        raise Unknown(_("%(game)s has no foes.") % {"game": ruleset.name})
    return [load().as_document() for load in starters(ruleset).values()]


@router.post("foes/quick", response=replies(ListedFoe))
def save_quick_foe(request: HttpRequest, body: QuickFoe, replace: bool = False) -> ListedFoe:
    """Save a foe to the caller's library from the few numbers that `add-foes` takes as `stats`."""
    user_id = account_of(request)
    file = library.from_numbers(games.started_by(user_id, body.ruleset), body)
    return _listed(library.save(user_id, file, replace=replace))


@router.post(
    "tables/{id:table_id}/characters/{id:character_id}/to-library", response=replies(ListedFoe)
)
def save_character_as_foe(
    request: HttpRequest, table_id: str, character_id: str, replace: bool = False
) -> ListedFoe:
    sitting = sitting_at(request, table_id)
    file = library.from_table(sitting.table, sitting.seat, character_id)
    return _listed(library.save(account_of(request), file, replace=replace))


@router.post("tables/{id:table_id}/foes", response=replies(Events))
def add_foes(request: HttpRequest, table_id: str, body: foes.AnyFoes) -> Events:
    """Like the action `add-foes`, but the GM's library is searched before the starter foes."""
    seat = sitting_at(request, table_id).seat
    events = foes.add(table_id, seat.id, body, key=request_key(request))
    return Events.of(events)


FOE = "foes/{id:foe_id}/portrait"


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
