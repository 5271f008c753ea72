"""A Foundry RollTable joins the GM's random tables."""

from django.utils.translation import gettext as _

from sheets.adventures.rendering import in_their_language
from sheets.core.access import Sitting
from sheets.prep.services import prepared
from sheets.random_tables import services as random_tables
from sheets.random_tables.models import RandomTable
from sheets.random_tables.reader.foundry import pasted_roll_table

MAX_BYTES = 5_000_000  # a thousand of the longest rows, with Foundry's own fields


def add_table(sitting: Sitting, content: bytes) -> tuple[RandomTable, list[str]] | None:
    """The new table and any warnings; None for a file of another kind."""
    prepared.check_gm(sitting.table, sitting.seat)
    if len(content) > MAX_BYTES:
        return None
    with in_their_language():
        table = pasted_roll_table(content.decode(errors="replace"))
    if table is None:
        return None
    name = table.name[: prepared.MAX_NAME] or _("Table")
    saved = random_tables.save(sitting.table.id, sitting.seat.id, None, name, table.text)
    return saved, [_(sentence) % values for sentence, values in table.remarks]
