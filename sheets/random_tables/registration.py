from django.utils.translation import gettext_lazy as _

from rulesets.engine import Document
from sheets.core.access import Sitting
from sheets.core.file_sections import SECTIONS
from sheets.core.screens.additions import fills
from sheets.prep.kinds import KINDS, Kind
from sheets.prep.services import prepared
from sheets.random_tables import file_sections, screens, services
from sheets.random_tables.models import RandomTable


def _marks(sitting: Sitting) -> dict[str, Document]:
    marked = prepared.all_of(RandomTable, sitting.table, sitting.seat).exclude(notice="")
    return {key: {"marked": True} for key in marked.values_list("id", flat=True)}


KINDS[RandomTable] = Kind(
    slug="random-tables",
    max_text=100_000,
    no_such=_("There is no such random table."),
    too_many=_("A table holds %(limit)s random tables. Delete some first."),
    card="random_tables/card.html",
    particulars=lambda sitting, item: {"table": services.read(item.text)},
    marks=_marks,
)
SECTIONS.append(file_sections.RANDOM_TABLES)
fills("prepared", "table", screens.ready_fragments)
