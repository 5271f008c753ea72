"""The shown counters and clocks in one line, where the roster's pane is out of sight."""

from rulesets.engine import Look
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment

TEMPLATE = "campaign/clocks.html#glance"


def on_a_phone(sitting: Sitting, look: Look) -> list[Fragment]:
    clocks = sitting.view.clocks
    return [Fragment("glance", TEMPLATE, {"clocks": clocks}, "glance narrow")] if clocks else []


def on_the_tv(sitting: Sitting, look: Look) -> list[Fragment]:
    clocks = sitting.view.clocks
    return [Fragment("glance", TEMPLATE, {"clocks": clocks}, "glance")] if clocks else []
