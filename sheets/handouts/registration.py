from django.utils.translation import gettext_lazy as _

from rulesets.engine import Document
from sheets.base import body_limits, uploads
from sheets.core import picture_quota
from sheets.core.access import Sitting
from sheets.core.file_sections import SECTIONS
from sheets.core.screens.additions import fills
from sheets.handouts import file_sections, screens, services
from sheets.handouts.models import Handout
from sheets.prep.kinds import KINDS, Kind
from sheets.prep.screens import prepared_by


def _particulars(sitting: Sitting, handout: Handout) -> Document:
    pictured = services.with_pictures(sitting.table, sitting.seat)
    return {"has_picture": handout.id in pictured, **screens.audience_of(sitting, handout.id)}


def _marks(sitting: Sitting) -> dict[str, Document]:
    return {one.id: screens.audience_of(sitting, one.id) for one in prepared_by(sitting, Handout)}


KINDS[Handout] = Kind(
    slug="handouts",
    max_text=10_000,
    no_such=_("There is no such handout."),
    too_many=_("A table holds %(limit)s handouts. Delete some first."),
    card="handouts/card.html",
    large_columns=("image",),
    particulars=_particulars,
    marks=_marks,
)
SECTIONS.append(file_sections.HANDOUTS)
fills("prepared", "table", screens.ready_fragments)
fills("shown", "table", screens.handout_fragments)
fills("shown", "character", screens.handout_fragments)
fills("shown", "tv", screens.current_handout)
picture_quota.count(Handout, "image")
body_limits.expect(r"/handouts(/|$)", uploads.MAX_BYTES)
