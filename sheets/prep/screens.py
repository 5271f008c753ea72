"""What the GM has prepared, as the few controls that play needs."""

from zlib import crc32

from rulesets.engine import Document
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment
from sheets.core.state import Listed
from sheets.handouts.models import Handout
from sheets.prep.models import Encounter, GmNote
from sheets.prep.services import encounter_starts
from sheets.random_tables.models import RandomTable

TEMPLATE = "prep/live/prepared.html"


def prepared_fragments(sitting: Sitting) -> list[Fragment]:
    table = sitting.table
    if not sitting.seat.is_gm:
        return []
    parts: dict[str, Document] = {}
    if encounters := table.prepared[Encounter]:
        here = {one.encounter for one in encounter_starts.standing(table.snapshot, sitting.seat)}
        parts["encounters"] = {
            "all": [(*one, one.id in here) for one in encounters],
            "fighting": sitting.view.fight is not None,
        }
    if random_tables := table.prepared[RandomTable]:
        parts["random-tables"] = {"all": random_tables, "real_dice": sitting.seat.real_dice}
    if handouts := table.prepared[Handout]:
        parts["handouts"] = {"all": [_handout(sitting, one) for one in handouts]}
    if notes := table.prepared[GmNote]:
        parts["notes"] = {"all": notes}
    return [
        Fragment(f"prepared-{name}", f"{TEMPLATE}#{name}", {"table": table.id, **context})
        for name, context in parts.items()
    ]


def _handout(sitting: Sitting, handout: Listed) -> Document:
    """Its text and its ticks are fetched when it is opened, and again if either has changed."""
    audience = audience_of(sitting, handout.id)
    ticks = crc32(repr(audience.pop("seats")).encode())
    return {**handout._asdict(), **audience, "stamp": f"{handout.version}-{ticks}"}


def audience_of(sitting: Sitting, handout_id: str) -> Document:
    """Who sees a handout now, and who could."""
    shown = next((one for one in sitting.table.handouts if one.id == handout_id), None)
    seats = [
        {"id": key, "name": member.seat.name, "chosen": shown is not None and key in shown.seats}
        for key, member in sitting.table.members.items()
        if not (member.seat.is_gm or sitting.table.is_tv(key))
    ]
    return {
        "to_all": shown is not None and shown.to_all,
        "seats": seats,
        "readers": [one["name"] for one in seats if one["chosen"]],
    }
