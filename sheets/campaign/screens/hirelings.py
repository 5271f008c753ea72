"""The GM's form for a new hireling."""

from rulesets.engine import Look
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment


def dialog(sitting: Sitting, look: Look) -> list[Fragment]:
    if look.get("keep-dialog") != "hireling" or not sitting.seat.is_gm:
        return []
    view = sitting.view
    context = {
        "players": [(one.id, one.name) for one in view.seats.values() if one.role == "player"],
        "kinds": [foe.name for foe in view.ruleset.character_rules.foes],
    }
    return [Fragment("hireling-form", "campaign/hireling.html", context)]
