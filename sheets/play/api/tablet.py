from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from sheets.core.access import sitting_at
from sheets.core.api_base import replies
from sheets.play.services.tablet import seat_the_heroes

router = Router(tags=["play"])


class TabletSeats(BaseModel):
    seats: dict[str, str] = Field(description="The id of each hero's seat, by the hero's id.")


@router.post("tables/{id:table_id}/tablet", response=replies(TabletSeats))
def seat_heroes(request: HttpRequest, table_id: str) -> TabletSeats:
    """Give a player's seat to each hero who has none, as handing over the tablet does."""
    return TabletSeats(seats=seat_the_heroes(table_id, sitting_at(request, table_id).seat.id))
