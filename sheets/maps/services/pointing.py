"""Pointing at a spot. It is no part of the game, so it is not logged or undone."""

from django.utils import timezone
from django.utils.translation import gettext as _

from rulesets.engine import Refusal
from sheets.cartography.level import Coordinate
from sheets.core.access import Sitting
from sheets.core.writing import locked
from sheets.maps import seen, state
from sheets.maps.models import TableMap
from sheets.maps.services.uncovering import OnAMap


class Pointing(OnAMap):
    """In the coordinates of the map as the caller has it."""

    x: Coordinate
    y: Coordinate


def point(table_id: str, seat_id: str, asked: Pointing, *, key: str = "") -> None:
    with locked(table_id) as writer:
        table, seat = writer.table, writer.table.seat(seat_id)
        theirs = next((one for at, one in seen.for_players(table) if at.id == asked.id), None)
        if seat.is_gm:
            state.find(Sitting(table, seat), asked.id)
        elif theirs is None:
            raise state.no_such_map()
        left, top = (0, 0) if seat.is_gm or theirs is None else theirs.origin
        x, y = asked.x + left, asked.y + top
        if theirs is None or theirs.spot(x, y) is None:
            raise Refusal(_("Point at a part of the map that is uncovered."))
        pointer = state.Pointer(x, y, seat.name, timezone.now().isoformat())
        TableMap.objects.filter(pk=asked.id).update(pointer=list(pointer))
        writer.reload()
