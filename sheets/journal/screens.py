"""“Last time”, on every screen as a night opens."""

from rulesets.engine import Document, Look
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment
from sheets.journal import standing
from sheets.journal.state import opening_at

TEMPLATE = "journal/last_time.html"


def _context(sitting: Sitting) -> Document | None:
    if (last := opening_at(sitting.table)) is None:
        return None
    return {**last._asdict(), "standing": standing.of_party(sitting.table)}


def at_the_table(sitting: Sitting, look: Look) -> list[Fragment]:
    if (context := _context(sitting)) is None:
        return []
    context |= {"gm": sitting.seat.is_gm, "table": sitting.table.id}
    return [Fragment("last-time", f"{TEMPLATE}#card", context, "card last-time")]


def on_the_tv(sitting: Sitting, look: Look) -> list[Fragment]:
    context = _context(sitting)
    return (
        [Fragment("last-time", f"{TEMPLATE}#still", context, "still last-time")] if context else []
    )
