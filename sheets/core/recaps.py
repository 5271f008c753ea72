"""A night's recap, from the facts that its log entries recorded."""

from collections.abc import Sequence

from pydantic import TypeAdapter

from rulesets.engine import Seat
from rulesets.engine.rpg.facts import Fact
from rulesets.engine.rpg.recap import Recap, recap_of
from sheets.core.models import Entry
from sheets.journal.models import Night

_FACTS = TypeAdapter(list[Fact])


def dump_facts(facts: Sequence[Fact]) -> str:
    return _FACTS.dump_json(list(facts), exclude_defaults=True).decode() if facts else ""


def load_facts(text: str) -> list[Fact]:
    return _FACTS.validate_json(text) if text else []


def of_night(night: Night, seat: Seat) -> Recap:
    entries = Entry.objects.filter(table_id=night.table_id, facts__gt="", id__gte=night.first_id)
    if night.last_id:
        entries = entries.filter(id__lte=night.last_id)
    texts = entries.filter(undone=False).order_by("id").values_list("facts", flat=True)
    return recap_of(seat, (fact for text in texts for fact in load_facts(text)))
