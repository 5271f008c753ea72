"""The GM's random tables, as buttons beside the roster."""

from rulesets.engine import Look
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment
from sheets.prep.screens import prepared_by
from sheets.random_tables.models import RandomTable


def ready_fragments(sitting: Sitting, look: Look) -> list[Fragment]:
    if not (tables := prepared_by(sitting, RandomTable)):
        return []
    context = {"table": sitting.table.id, "all": tables, "real_dice": sitting.seat.types_every_roll}
    return [Fragment("prepared-random-tables", "random_tables/ready.html", context)]
