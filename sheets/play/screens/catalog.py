"""The live parts of each page, as fragments made from one seat's view."""

from collections.abc import Callable

from rulesets.engine import Look
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Slots
from sheets.play.screens.party import with_party_tools
from sheets.play.screens.table import character_screen, table_screen
from sheets.play.screens.tablet import tablet_screen
from sheets.play.screens.tv import tv_screen

SCREENS: dict[str, Callable[[Sitting, Look], Slots]] = {
    "table": with_party_tools(table_screen),
    "tablet": tablet_screen,
    "tv": tv_screen,
    "character": character_screen,
}
