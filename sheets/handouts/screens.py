"""The handouts that a seat has been shown."""

from rulesets.engine import Document
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment
from sheets.core.state import ShownHandout
from sheets.handouts import services as handouts

TEMPLATE = "handouts/live.html"


def current_handout(sitting: Sitting) -> list[Fragment]:
    """The last one shown, if any, with nothing to press: for a shared screen."""
    return [
        Fragment(f"handout-{one.id}", f"{TEMPLATE}#still", handout_context(sitting, one), "handout")
        for one in handouts.shown_to(sitting.table, sitting.seat)[:1]
    ]


def handout_fragments(sitting: Sitting) -> list[Fragment]:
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
