"""Counters and clocks: beside the roster, in their dialog, and when one calls for a roll."""

from rulesets.engine import Look
from rulesets.engine.ticking import has_rounds
from sheets.campaign import wandering
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment

TEMPLATE = "campaign/clocks.html"


def beside_the_roster(sitting: Sitting, look: Look) -> list[Fragment]:
    view = sitting.view
    if not view.clocks:
        return []
    context = {
        "clocks": view.clocks,
        "gm": view.seat.is_gm,
        "plays": view.seat.role != "onlooker",
        "turns": view.seat.is_gm and any(one.ticks == "turn" for one in view.clocks),
    }
    return [Fragment("campaign-clocks", f"{TEMPLATE}#side", context)]


def due_rolls(sitting: Sitting, look: Look) -> list[Fragment]:
    return [
        Fragment(
            f"due-{one.id}",
            f"{TEMPLATE}#due",
            {"clock": one, "table": dict(wandering.tables_for(sitting)).get(one.wandering.table)},
            "card due",
        )
        for one in sitting.view.clocks
        if one.due and one.wandering
    ]


def dialog(sitting: Sitting, look: Look) -> list[Fragment]:
    if look.get("keep-dialog") != "clocks" or not sitting.seat.is_gm:
        return []
    context = {
        "clocks": sitting.view.clocks,
        "rounds": has_rounds(sitting.table.ruleset),
        "tables": wandering.tables_for(sitting),
    }
    return [Fragment("clock-forms", "campaign/clock_forms.html#all", context)]
