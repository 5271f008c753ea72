"""Wandering rolls. The stash, clocks and hirelings are in the table's view, and have actions."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from sheets.campaign import wandering
from sheets.core.access import sitting_at
from sheets.core.api_base import replies, request_key
from sheets.core.api_shapes import Events
from sheets.prep.services import prepared

router = Router(tags=["campaign"])


class WanderingTable(BaseModel):
    id: str
    name: str


@router.get("tables/{id:table_id}/wandering-tables", response=replies(list[WanderingTable]))
def list_wandering_tables(request: HttpRequest, table_id: str) -> list[WanderingTable]:
    """What a clock's `wandering.table` can name."""
    sitting = sitting_at(request, table_id)
    prepared.check_gm(sitting.table, sitting.seat)
    return [WanderingTable(id=key, name=name) for key, name in wandering.tables_for(sitting)]


@router.post("tables/{id:table_id}/wandering-roll", response=replies(Events))
def roll_wandering(request: HttpRequest, table_id: str, body: wandering.WanderingRoll) -> Events:
    """The first event's `data.comes` says whether something comes. The GM alone is told."""
    seat = sitting_at(request, table_id).seat
    return Events.of(wandering.roll(table_id, seat.id, body, key=request_key(request)))
