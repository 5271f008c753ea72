from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from rulesets.engine import Refusal
from sheets.core.models import Entry
from sheets.core.signals import turning_round
from sheets.journal.models import Night


@receiver(turning_round)
def keep_nights_true(sender: Entry, **_signal: Any) -> None:
    """An ended night's recap never changes. Undoing its end reopens it, and redo ends it again."""
    entry = sender
    nights = Night.objects.filter(table_id=entry.table_id).order_by("-number")
    if (night := nights.filter(first_id__lte=entry.id).first()) is None:
        return
    if entry.action == Night.END and night == nights.first():
        night.last = entry if entry.undone else None
        night.save(update_fields=["last"])
    elif night.last_id and entry.id <= night.last_id:
        raise Refusal(
            _("That was part of night %(number)s, which has ended.") % {"number": night.number}
        )
