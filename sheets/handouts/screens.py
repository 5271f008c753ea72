"""The handouts that a seat has been shown, and the GM's buttons that show them."""

from zlib import crc32

from rulesets.engine import Document, Look
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment
from sheets.handouts import services as handouts
from sheets.handouts.models import Handout
from sheets.handouts.state import ShownHandout, shown_at
from sheets.prep.screens import prepared_by
from sheets.prep.state import Listed

TEMPLATE = "handouts/live.html"


def current_handout(sitting: Sitting, look: Look) -> list[Fragment]:
    """The last one shown, if any, with nothing to press: for a shared screen."""
    return [
        Fragment(f"handout-{one.id}", f"{TEMPLATE}#still", handout_context(sitting, one), "still")
        for one in handouts.shown_to(sitting.table, sitting.seat)[:1]
    ]


def handout_fragments(sitting: Sitting, look: Look) -> list[Fragment]:
    """The last one shown, and the others folded away. The GM has them among what is prepared."""
    if sitting.seat.is_gm or not (shown := handouts.shown_to(sitting.table, sitting.seat)):
        return []
    latest = handout_context(sitting, shown[0])
    earlier = [{**handout_context(sitting, one), "text": ""} for one in shown[1:]]  # fetched later
    fragments = [Fragment(f"handout-{latest['id']}", f"{TEMPLATE}#latest", latest, "handout")]
    if earlier:
        fragments.append(Fragment("handouts", f"{TEMPLATE}#earlier", {"all": earlier}, "handout"))
    return fragments


def handout_context(sitting: Sitting, handout: ShownHandout) -> Document:
    # Who else has been shown it is the GM's business.
    return {
        "table": sitting.table.id,
        "id": handout.id,
        "name": handout.name,
        "text": handout.text,
        "version": handout.version,
        "has_picture": handout.has_picture,
        "to_all": handout.to_all,
    }


def ready_fragments(sitting: Sitting, look: Look) -> list[Fragment]:
    ready = [_handout(sitting, one) for one in prepared_by(sitting, Handout)]
    context = {"table": sitting.table.id, "all": ready}
    return [Fragment("prepared-handouts", "handouts/ready.html", context)] if ready else []


def _handout(sitting: Sitting, handout: Listed) -> Document:
    """Its text and its ticks are fetched when it is opened, and again if either has changed."""
    audience = audience_of(sitting, handout.id)
    ticks = crc32(repr(audience.pop("seats")).encode())
    return {**handout._asdict(), **audience, "stamp": f"{handout.version}-{ticks}"}


def audience_of(sitting: Sitting, handout_id: str) -> Document:
    """Who sees a handout now, and who could."""
    shown = next((one for one in shown_at(sitting.table) if one.id == handout_id), None)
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
