"""The live parts of each page, as fragments made from one seat's view."""

from collections.abc import Callable

from rulesets.engine import Look
from sheets.access import Sitting
from sheets.screens.fragments import Slots
from sheets.screens.table import character_screen, table_screen

SCREENS: dict[str, Callable[[Sitting, Look], Slots]] = {
    "table": table_screen,
    "character": character_screen,
}
