"""The party overview, answers to a call, whispers, the TV and the roller's odds."""

from dataclasses import asdict

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from rulesets.engine import Unknown
from sheets.base.addresses import shareable_url
from sheets.core.access import sitting_at
from sheets.core.api_base import replies, request_key
from sheets.core.api_shapes import Done, Events
from sheets.play.services import odds, party, tv, whispers

router = Router(tags=["running"])


class TvLink(BaseModel):
    url: str
    token: str


class OddsBar(BaseModel):
    low: int
    high: int
    chance: float
    at_least: float


class Odds(BaseModel):
    expression: str
    reading: str
    mean: float
    margin: float = Field(description="The most by which a chance is off, for exploding dice.")
    bars: list[OddsBar]


@router.get("tables/{id:table_id}/party", response=replies(list[party.Member]))
def party_overview(request: HttpRequest, table_id: str) -> list[party.Member]:
    return party.overview(sitting_at(request, table_id).view)


@router.get("tables/{id:table_id}/calls", response=replies(list[party.CalledRoll]))
def list_calls(request: HttpRequest, table_id: str) -> list[party.CalledRoll]:
    """Those that have not been put away, the latest first."""
    return party.calls(sitting_at(request, table_id).view)


@router.get("tables/{id:table_id}/call", response=replies(party.CalledRoll))
def latest_call(request: HttpRequest, table_id: str) -> party.CalledRoll:
    if not (calls := party.calls(sitting_at(request, table_id).view)):
        raise Unknown(_("No roll has been called for lately."))
    return calls[0]


@router.post("tables/{id:table_id}/whispers", response=replies(Events))
def whisper(request: HttpRequest, table_id: str, body: whispers.Whisper) -> Events:
    seat = sitting_at(request, table_id).seat
    events = whispers.send(table_id, seat.id, body, key=request_key(request))
    return Events.of(events)


@router.post("tables/{id:table_id}/tv", response=replies(TvLink))
def make_tv_link(request: HttpRequest, table_id: str) -> TvLink:
    key = tv.new_key(table_id, sitting_at(request, table_id).seat.id)
    return TvLink(url=shareable_url(request, reverse("tv-open", args=[key])), token=key)


@router.delete("tables/{id:table_id}/tv", response=replies(Done))
def revoke_tv_link(request: HttpRequest, table_id: str) -> Done:
    tv.revoke(table_id, sitting_at(request, table_id).seat.id)
    return Done()


@router.get("odds", response=replies(Odds))
def dice_odds(request: HttpRequest, expression: str) -> Odds:
    chart = odds.chart(expression)
    return Odds.model_validate({**chart._asdict(), "bars": [asdict(bar) for bar in chart.bars]})
