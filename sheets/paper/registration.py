from typing import Any

from django.dispatch import receiver

from sheets.core.access import Sitting
from sheets.journal.models import Night
from sheets.journal.services.nights import night_marked
from sheets.paper import changed


@receiver(night_marked)
def remember_sheets(sitting: Sitting, night: Night, **_: Any) -> None:
    changed.remember(sitting, night)
