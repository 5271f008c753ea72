"""Running an adventure. Each change is one entry of the log, which undo takes back."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from rulesets.engine import Document
from rulesets.engine.exploration import DRAWN
from sheets.adventures import texts
from sheets.adventures.running import hazards, places, pressing, tidying
from sheets.adventures.running.odds import Odds, odds_in
from sheets.adventures.services import search
from sheets.adventures.shapes import ReadText, read_text
from sheets.core.access import sitting_at
from sheets.core.api_base import replies, request_key
from sheets.core.api_shapes import Events

router = Router(tags=["adventures"])
TABLE = "tables/{id:table_id}"
ONE = TABLE + "/adventures/{id:adventure_id}"


class Standing(BaseModel):
    place: str | None = Field(description="The name of where the party is, if it was told.")
    shown: Document | None = Field(description="The `text` or `picture` that is on show.")
    here: Document | None = Field(None, description="The GM's: `adventure` and `key`.")
    drawn: Document | None = Field(None, description='The GM\'s. Its buttons are in "drawn".')
    hazard: Document | None = Field(None, description="The GM's: damage that waits.")


@router.get(f"{TABLE}/exploration", response=replies(Standing))
def read_exploration(request: HttpRequest, table_id: str) -> Standing:
    sitting = sitting_at(request, table_id)
    state = sitting.table.snapshot.game.exploration
    own = state.model_dump(mode="json", include={"here", "drawn", "hazard"})
    return Standing(
        place=(state.here.name or None) if state.here else None,
        shown={"text": state.shown.text, "picture": state.shown.picture} if state.shown else None,
        **(own if sitting.seat.is_gm else {}),
    )


@router.get(f"{TABLE}/exploration/drawn", response=replies(ReadText))
def read_drawn_row(request: HttpRequest, table_id: str) -> ReadText:
    """The last row that was rolled on a table. Its `id`, for pressing its buttons, is "drawn"."""
    return read_text(sitting_at(request, table_id), DRAWN)


@router.post(ONE + "/places/{key}/enter", response=replies(Events))
def enter_place(
    request: HttpRequest, table_id: str, adventure_id: str, key: str, unnamed: bool = False
) -> Events:
    """With `unnamed`, the players are not told the place's name."""
    asked = places.Entering(id=adventure_id, place=key, unnamed=unnamed)
    seat = sitting_at(request, table_id).seat
    return Events.of(places.enter(table_id, seat.id, asked, key=request_key(request)))


@router.get(ONE + "/places/{key}/odds", response=replies(dict[str, Odds]))
def read_place_odds(
    request: HttpRequest, table_id: str, adventure_id: str, key: str
) -> dict[str, Odds]:
    """For each of its foes' buttons."""
    sitting = sitting_at(request, table_id)
    return odds_in(sitting, texts.find(sitting, adventure_id).section(key))


@router.post(f"{TABLE}/exploration/press", response=replies(Events))
def press_button(request: HttpRequest, table_id: str, body: pressing.Pressing) -> Events:
    seat = sitting_at(request, table_id).seat
    return Events.of(pressing.press(table_id, seat.id, body, key=request_key(request)))


@router.post(f"{TABLE}/exploration/hurt", response=replies(Events))
def deal_waiting_harm(request: HttpRequest, table_id: str, body: hazards.Harming) -> Events:
    seat = sitting_at(request, table_id).seat
    return Events.of(hazards.hurt(table_id, seat.id, body, key=request_key(request)))


@router.post(f"{TABLE}/exploration/tick", response=replies(Events))
def tick_off(request: HttpRequest, table_id: str, body: places.Ticking) -> Events:
    seat = sitting_at(request, table_id).seat
    return Events.of(places.tick(table_id, seat.id, body, key=request_key(request)))


@router.post(f"{TABLE}/exploration/show", response=replies(Events))
def show_passage(request: HttpRequest, table_id: str, body: places.Showing) -> Events:
    seat = sitting_at(request, table_id).seat
    return Events.of(places.show(table_id, seat.id, body, key=request_key(request)))


@router.post(f"{TABLE}/exploration/put-away", response=replies(Events))
def put_away(request: HttpRequest, table_id: str, body: tidying.PuttingAway) -> Events:
    seat = sitting_at(request, table_id).seat
    return Events.of(tidying.put_away(table_id, seat.id, body, key=request_key(request)))


@router.get(f"{TABLE}/search", response=replies(list[search.Hit]))
def search_texts(request: HttpRequest, table_id: str, q: str = "") -> list[search.Hit]:
    """In the GM's adventures, notes and encounters."""
    return search.search(sitting_at(request, table_id), q)
