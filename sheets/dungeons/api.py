"""Something to play tonight. All but taking a hero is the GM's alone."""

from django.http import HttpRequest
from ninja import Router

from sheets.adventures.shapes import ReadText, read_text
from sheets.core.access import sitting_at
from sheets.core.api_base import replies, request_key
from sheets.core.api_shapes import Events
from sheets.dungeons import at_hand, heroes, ready, services
from sheets.dungeons.generator import Order

router = Router(tags=["adventures"])
TABLE = "tables/{id:table_id}"


@router.post(f"{TABLE}/generated-adventures", response=replies(ReadText))
def generate_adventure(request: HttpRequest, table_id: str, body: Order) -> ReadText:
    """With its map, and with fights sized for the table's party."""
    made = services.generate(sitting_at(request, table_id), body)
    return read_text(sitting_at(request, table_id), made.id)


@router.post(
    TABLE + "/adventures/{id:adventure_id}/places/{key}/roll-again", response=replies(ReadText)
)
def roll_place_again(request: HttpRequest, table_id: str, adventure_id: str, key: str) -> ReadText:
    """In a generated adventure. The other places stay as they are."""
    services.roll_again(sitting_at(request, table_id), adventure_id, key)
    return read_text(sitting_at(request, table_id), adventure_id)


@router.post(f"{TABLE}/ready-adventure", response=replies(ReadText))
def add_ready_adventure(request: HttpRequest, table_id: str) -> ReadText:
    """The one that comes with the table's game."""
    made = ready.add(sitting_at(request, table_id))
    return read_text(sitting_at(request, table_id), made.id)


@router.post(f"{TABLE}/set-out", response=replies(Events))
def set_out(request: HttpRequest, table_id: str) -> Events:
    """At a table with no heroes, makes four, and enters the adventure's first place."""
    return Events.of(heroes.set_out(table_id, sitting_at(request, table_id).seat.id))


@router.post(f"{TABLE}/take-hero", response=replies(Events))
def take_hero(request: HttpRequest, table_id: str, body: heroes.Taking) -> Events:
    """A player takes one of the four who set out, if nobody plays it yet."""
    seat = sitting_at(request, table_id).seat
    return Events.of(heroes.take(table_id, seat.id, body, key=request_key(request)))


@router.post(f"{TABLE}/improvise", response=replies(Events))
def improvise(request: HttpRequest, table_id: str, body: at_hand.Wanted) -> Events:
    """Rolls a name, a hook or some loot, in secret."""
    seat = sitting_at(request, table_id).seat
    return Events.of(at_hand.roll(table_id, seat.id, body, key=request_key(request)))
