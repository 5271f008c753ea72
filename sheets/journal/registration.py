from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from rulesets.engine import Refusal
from sheets.core.models import Entry
from sheets.core.screens.additions import fills
from sheets.core.signals import game_stored, turning_round
from sheets.core.writing import Writer
from sheets.journal import screens
from sheets.journal.models import Night
from sheets.journal.services.nights import close_opening
from sheets.journal.state import opening_at

fills("shown", "table", screens.at_the_table, rank=20)
fills("shown", "tv", screens.on_the_tv, rank=20)


@receiver(game_stored)
def a_fight_ends_the_opening(sender: Writer, **_signal: Any) -> None:
    if opening_at(sender.table) and sender.table.snapshot.game.fight:
        close_opening(sender)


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
