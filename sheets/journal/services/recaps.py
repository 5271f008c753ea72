"""A night's recap, from the facts that its log entries recorded."""

from rulesets.engine import Seat
from rulesets.engine.rpg.recap import Recap, recap_of
from sheets.core.models import Entry
from sheets.core.recaps import load_facts
from sheets.journal.models import Night


def of_night(night: Night, seat: Seat) -> Recap:
    entries = Entry.objects.filter(table_id=night.table_id, facts__gt="", id__gte=night.first_id)
    if night.last_id:
        entries = entries.filter(id__lte=night.last_id)
    texts = entries.filter(undone=False).order_by("id").values_list("facts", flat=True)
    return recap_of(seat, (fact for text in texts for fact in load_facts(text)))
