"""The first paint of a page that its socket then keeps up to date."""

from functools import cache

from django.contrib.staticfiles import finders

from rulesets.engine import Document, Look, Ruleset
from sheets.access import Sitting
from sheets.live.viewers import standing
from sheets.screens import SCREENS
from sheets.screens.fragments import rendered
from sheets.screens.log import log_fragment
from sheets.services import expectations, log


@cache
def game_context(ruleset: Ruleset) -> Document:
    def own_static(name: str) -> str | None:
        path = f"{ruleset.id}/{name}"
        return path if finders.find(path) else None

    return {
        **(ruleset.screens.reference() if ruleset.screens.reference else {}),
        "ruleset": ruleset,
        "game_style": own_static("style.css"),
        "game_script": own_static("script.js"),
    }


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
        },
    }
