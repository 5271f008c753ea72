"""The caller's own games, and a table's change of version."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from rulesets.engine import Model, Unknown
from sheets.base.http import download
from sheets.core import games
from sheets.core.access import caller_of, sitting_at
from sheets.core.api_base import account_of, replies
from sheets.core.api_shapes import TAKES_A_FILE, Done
from sheets.core.models import GameVersion
from sheets.games.services import shelf, upgrades

router = Router(tags=["games"])
ONE = "rulesets/{slug:ruleset_id}"


class Version(BaseModel):
    id: str = Field(description="The ruleset's id, for `POST tables`.")
    number: int
    created: datetime

    @classmethod
    def of(cls, row: GameVersion) -> "Version":
        return cls(id=row.source_id, number=row.number, created=row.created)


class Affected(BaseModel):
    name: str
    notes: list[str]


class Versions(BaseModel):
    ruleset: str
    newer: str | None = None
    changes: list[str] = []
    characters: list[Affected] = []


class Taken(Model):
    ruleset: str = Field(description="The `newer` that was read.")


class ListedRuleset(BaseModel):
    id: str
    name: str
    credit: str
    is_rpg: bool


@router.get("rulesets", response=replies(list[ListedRuleset]))
def list_rulesets(request: HttpRequest) -> list[ListedRuleset]:
    """The installed games, and the newest version of each of the caller's own."""
    offered = games.on_offer(caller_of(request).user_id)
    return [ListedRuleset.model_validate(one, from_attributes=True) for one in offered]


@router.post("rulesets", response=replies(Version), openapi_extra=TAKES_A_FILE)
def add_game(request: HttpRequest) -> Version:
    """A game of the caller's own, from a game file. 422 lists every mistake with its line."""
    user_id, text = account_of(request), shelf.text_in(request.body)
    shelf.check(text)
    return Version.of(shelf.publish(shelf.create(user_id, text)))


@router.put(ONE, response=replies(Version), openapi_extra=TAKES_A_FILE)
def add_version(request: HttpRequest, ruleset_id: str) -> Version:
    """A new version, with a new id. It takes the place of the builder's draft too."""
    game = shelf.with_version(account_of(request), ruleset_id)
    return Version.of(shelf.publish(game, shelf.text_in(request.body)))


@router.delete(ONE, response=replies(Done))
def delete_game(request: HttpRequest, ruleset_id: str) -> Done:
    """Its tables, characters and foes play on."""
    user_id = account_of(request)
    shelf.delete(user_id, shelf.with_version(user_id, ruleset_id).id)
    return Done()


@router.get(f"{ONE}/versions", response=replies(list[Version]))
def list_versions(request: HttpRequest, ruleset_id: str) -> list[Version]:
    """The newest first."""
    game = shelf.with_version(account_of(request), ruleset_id)
    return [Version.of(one) for one in game.versions.all()]


@router.get(f"{ONE}/file", response=replies(None))
def export_game(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    """This version's game file."""
    game = shelf.with_version(account_of(request), ruleset_id)
    if (version := game.versions.filter(source=ruleset_id).first()) is None:
        raise Unknown(_("There is no such game."))
    return download(version.source.text, game.name, "toml", "application/toml")


@router.get("tables/{id:table_id}/version", response=replies(Versions))
def read_version(request: HttpRequest, table_id: str) -> Versions:
    """The table's version of its game, and what the GM's newest would change."""
    sitting = sitting_at(request, table_id)
    now = sitting.table.ruleset_id
    if (offer := upgrades.offer(sitting.table, sitting.seat)) is None:
        return Versions(ruleset=now)
    affected = [Affected(**one._asdict()) for one in offer.characters]
    return Versions(ruleset=now, newer=offer.id, changes=offer.changes, characters=affected)


@router.post("tables/{id:table_id}/version", response=replies(Done))
def take_version(request: HttpRequest, table_id: str, body: Taken) -> Done:
    """Undo does not reach back past it."""
    upgrades.take(table_id, sitting_at(request, table_id).seat.id, body.ruleset)
    return Done()
