from sheets.adventures.attachments import ATTACHMENTS, ON_ENTER, Attachment
from sheets.adventures.models import TableAdventure
from sheets.cartography.charts import Chart
from sheets.core import picture_quota
from sheets.core.file_sections import SECTIONS
from sheets.core.screens.additions import fills
from sheets.core.signals import turning_round
from sheets.maps import file_sections
from sheets.maps.models import TableMap
from sheets.maps.screens import gm, players
from sheets.maps.services import levels, outlining, uncovering


def _store(adventure: TableAdventure, added: list[Chart]) -> None:
    levels.store(adventure, added)


ATTACHMENTS.append(
    Attachment(prepare=levels.prepare, store=_store, export=levels.export, pages=levels.pages)
)
turning_round.connect(outlining.turn_round)
ON_ENTER.append(uncovering.on_enter)
SECTIONS.append(file_sections.MAPS)
fills("module_map", "table", gm.fragments)
fills("shown", "table", players.on_a_phone, rank=60)
fills("shown", "character", players.on_a_phone, rank=60)
fills("shown", "tv", players.on_the_tv, rank=60)
picture_quota.count(TableMap, "picture", "adventure__table")
