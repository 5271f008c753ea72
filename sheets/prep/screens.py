"""What the GM has prepared, as the few controls that play needs."""

from rulesets.engine import Look
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment
from sheets.prep.models import Encounter, GmNote, Prepared
from sheets.prep.services import encounter_starts
from sheets.prep.state import Listed, listed_at

TEMPLATE = "prep/live/prepared.html"


def prepared_by(sitting: Sitting, model: type[Prepared]) -> list[Listed]:
    return listed_at(sitting.table)[model] if sitting.seat.is_gm else []


def encounter_fragments(sitting: Sitting, look: Look) -> list[Fragment]:
    if not (encounters := prepared_by(sitting, Encounter)):
        return []
    standing = encounter_starts.standing(sitting.table.snapshot, sitting.seat)
    here = {one.encounter for one in standing}
    context = {
        "table": sitting.table.id,
        "all": [(*one, one.id in here) for one in encounters],
        "fighting": sitting.view.fight is not None,
    }
    return [Fragment("prepared-encounters", f"{TEMPLATE}#encounters", context)]


def note_fragments(sitting: Sitting, look: Look) -> list[Fragment]:
    notes = prepared_by(sitting, GmNote)
    context = {"table": sitting.table.id, "all": notes}
    return [Fragment("prepared-notes", f"{TEMPLATE}#notes", context)] if notes else []
