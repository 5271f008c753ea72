from django.utils.translation import gettext_lazy as _

from rulesets.engine import files
from sheets.base import body_limits
from sheets.core import picture_quota
from sheets.core.file_sections import SECTIONS
from sheets.core.screens.additions import fills
from sheets.prep import file_sections, screens
from sheets.prep.kinds import KINDS, Kind
from sheets.prep.models import Encounter, GmNote
from sheets.prep.views.cards import encounter_particulars

KINDS[Encounter] = Kind(
    slug="encounters",
    max_text=2_000,  # so that it prints on one page
    no_such=_("There is no such encounter."),
    too_many=_("A table holds %(limit)s encounters. Delete some first."),
    card="prep/cards/encounters.html",
    particulars=encounter_particulars,
)
KINDS[GmNote] = Kind(
    slug="gm-notes",
    max_text=50_000,
    no_such=_("There is no such note."),
    too_many=_("A table holds %(limit)s notes. Delete some first."),
    card="prep/cards/gm-notes.html",
)
SECTIONS.extend([file_sections.ENCOUNTERS, file_sections.NOTES])
fills("prepared", "table", screens.encounter_fragments, rank=10)
fills("prepared", "table", screens.note_fragments, rank=90)
picture_quota.count(Encounter, "foes")  # which hold their portraits
body_limits.expect(r"/(library|v1/foes(/\w+)?)/?$", files.MAX_FILE_BYTES)
