"""Other games' stat blocks, as foes of a table's game."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel

from rulesets.engine import Document, Unknown
from rulesets.engine.bestiary import MAX_TEXT_BYTES
from sheets.core.access import sitting_at
from sheets.core.api_base import account_of, replies, request_key
from sheets.core.api_shapes import TAKES_A_FILE, Events
from sheets.monsters import services
from sheets.monsters.matching import Matcher, Origin
from sheets.prep.api.library import ListedFoe
from sheets.prep.services import prepared

router = Router(tags=["foes"])
BLOCKS = "tables/{id:table_id}/stat-blocks"


class MatchedFoe(BaseModel):
    name: str
    origin: Origin
    file: Document


@router.post(BLOCKS, response=replies(list[Document]), openapi_extra=TAKES_A_FILE)
def read_stat_blocks(request: HttpRequest, table_id: str) -> list[Document]:
    """Convert every stat block in a text file. Nothing is stored."""
    sitting = sitting_at(request, table_id)
    return services.read(sitting.table, sitting.seat, request.read(MAX_TEXT_BYTES + 1))


@router.post(f"{BLOCKS}/to-library", response=replies(list[ListedFoe]))
def save_converted_foes(
    request: HttpRequest, table_id: str, body: services.ToLibrary, replace: bool = False
) -> list[ListedFoe]:
    """409, and none is saved, if one would replace a different foe, unless `replace` is true."""
    sitting = sitting_at(request, table_id)
    prepared.check_gm(sitting.table, sitting.seat)
    saved = services.save(sitting.table, sitting.seat, account_of(request), body, replace=replace)
    return [ListedFoe(id=one.id, name=one.name, ruleset=one.ruleset) for one in saved]


@router.post(f"{BLOCKS}/to-table", response=replies(Events))
def add_converted_foes(request: HttpRequest, table_id: str, body: services.ToTable) -> Events:
    sitting = sitting_at(request, table_id)
    return Events.of(services.bring(sitting.table, sitting.seat, body, key=request_key(request)))


@router.get(f"{BLOCKS}/match", response=replies(MatchedFoe))
def match_foe(request: HttpRequest, table_id: str, name: str) -> MatchedFoe:
    """The library or starter foe that a name such as "giant rats" stands for."""
    sitting = sitting_at(request, table_id)
    if (match := Matcher(sitting.table, sitting.seat).find(name)) is None:
        raise Unknown(_("There is no foe of that name."), field="name")
    file = match.file
    return MatchedFoe(name=file.character.name, origin=match.origin, file=file.as_document())
