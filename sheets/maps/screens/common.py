"""What every screen's map has."""

from functools import cache

from rulesets.engine import Document
from sheets.cartography.ink import svg
from sheets.core.screens.fragments import Fragment
from sheets.core.state import TableState
from sheets.maps.seen import Seen
from sheets.maps.services.uncovering import spaces_for
from sheets.maps.state import Listed

TEMPLATE = "maps/live.html"


@cache
def inks() -> Fragment:
    return Fragment("map-inks", f"{TEMPLATE}#inks", {"patterns": svg.patterns()}, "map-inks")


def party_key(table: TableState, adventure_id: str) -> str:
    here = table.snapshot.game.exploration.here
    return here.key if here and here.adventure == adventure_id else ""


def markers(listed: Listed, seen: Seen, here: str) -> Document:
    """The party, and the last spot that was pointed at, as far as they are in sight."""
    spaces = [one for one in spaces_for(seen.plan, here) if one in seen.outlines] if here else []
    pointer = listed.pointer
    spot = seen.spot(pointer.x, pointer.y) if pointer else None
    return {
        "party": seen.outlines[spaces[0]].middle if spaces else None,
        "pointer": {"x": spot[0], "y": spot[1], "who": pointer.who, "at": pointer.at}
        if pointer and spot
        else None,
    }
