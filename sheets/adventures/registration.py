from collections.abc import Sequence

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rulesets.engine import Document
from sheets.adventures import file_sections, texts
from sheets.adventures.files import MAX_FILE_BYTES
from sheets.adventures.models import AdventurePicture, TableAdventure
from sheets.adventures.reader import MAX_BYTES
from sheets.adventures.running import tables
from sheets.adventures.screens import cards, module, section
from sheets.adventures.services import library
from sheets.base import body_limits, uploads
from sheets.campaign import wandering
from sheets.core import log, picture_quota
from sheets.core.access import Sitting
from sheets.core.file_sections import ACCOUNT_FILES, SECTIONS
from sheets.core.screens.additions import fills
from sheets.journal.standing import WHEREABOUTS
from sheets.prep.kinds import KINDS, Kind


def _particulars(sitting: Sitting, adventure: TableAdventure) -> Document:
    return {"found": section.found_in(texts.find(sitting, adventure.id))}


def _whereabouts(sitting: Sitting) -> Sequence[tuple[str, str]]:
    here = sitting.table.snapshot.game.exploration.here
    return [(gettext("Place"), here.name)] if here and here.name else []


KINDS[TableAdventure] = Kind(
    slug="adventures",
    max_text=MAX_BYTES,
    no_such=_("There is no such adventure."),
    too_many=_("A table holds %(limit)s adventures. Delete some first."),
    card="adventures/card.html",
    large_columns=("text",),
    particulars=_particulars,
)
log.DISCLOSURES.update(("enter-place", "show-passage", "press"))
SECTIONS.append(file_sections.ADVENTURES)
ACCOUNT_FILES.append(library.as_files)
WHEREABOUTS.append(_whereabouts)
wandering.SOURCES.append(wandering.Source(offered=tables.for_clocks, roll=tables.for_a_clock))
fills("module", "table", module.fragments)
fills("asides", "table", cards.for_the_gm)
fills("prepared", "table", cards.beside_the_roster, rank=5)
fills("shown", "table", cards.on_a_phone, rank=20)
fills("shown", "character", cards.on_a_phone, rank=20)
fills("shown", "tv", cards.on_the_tv, rank=20)
picture_quota.count(AdventurePicture, "image", "adventure__table")
body_limits.expect(r"/adventures/?$", MAX_FILE_BYTES)
body_limits.expect(r"/adventures/\w+/(section/|places/.+/pictures)$", uploads.MAX_BYTES)
