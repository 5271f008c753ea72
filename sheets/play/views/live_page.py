"""The first paint of a page that its socket then keeps up to date."""

from rulesets.engine import Document, Look
from sheets.core import expectations, log
from sheets.core.access import Sitting
from sheets.core.pages import game_context
from sheets.core.screens.fragments import rendered
from sheets.core.screens.log import log_fragment
from sheets.play.live.viewers import standing
from sheets.play.screens.catalog import SCREENS


def live_context(sitting: Sitting, screen: str, look: Look) -> Document:
    table = sitting.table
    entries = log.newest(table.id, sitting.seat, log.PAGE_SIZE)
    return {
        **game_context(table.ruleset),
        "table": table,
        "seat": sitting.seat,
        "slots": rendered(SCREENS[screen](sitting, look)),
        "log": [log_fragment(entry).html() for entry in entries],
        "live": {
            "table": f"/tables/{table.id}/",
            "screen": screen,
            "look": look,
            "expect": expectations.expectation(sitting.view, entries[0].key if entries else ""),
            "standing": standing(sitting),
            "ruleset": table.ruleset_id,
        },
    }
