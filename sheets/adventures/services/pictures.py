"""An adventure's pictures are the GM's, but for the one that is on show."""

from django.utils.translation import gettext as _

from rulesets.engine import Unknown
from sheets.adventures.models import AdventurePicture
from sheets.core.access import Sitting


def picture(sitting: Sitting, picture_id: str) -> bytes:
    shown = sitting.table.snapshot.game.exploration.shown
    allowed = sitting.seat.is_gm or (shown is not None and shown.picture == picture_id)
    stored = AdventurePicture.objects.filter(adventure__table_id=sitting.table.id, pk=picture_id)
    if not allowed or (image := stored.values_list("image", flat=True).first()) is None:
        raise Unknown(_("There is no such picture."))
    return bytes(image)
