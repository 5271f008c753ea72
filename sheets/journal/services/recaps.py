"""A night's recap, from the facts that its log entries recorded."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rulesets.engine import Seat
from rulesets.engine.rpg.recap import Recap, recap_of
from sheets.core.log import ANYONE
from sheets.core.models import Entry
from sheets.core.recaps import load_facts
from sheets.journal.models import Night
from sheets.journal.services.plain_text import as_text


def of_night(night: Night, seat: Seat) -> Recap:
    entries = Entry.objects.filter(table_id=night.table_id, facts__gt="", id__gte=night.first_id)
    if night.last_id:
        entries = entries.filter(id__lte=night.last_id)
    texts = entries.filter(undone=False).order_by("id").values_list("facts", flat=True)
    return recap_of(seat, (fact for text in texts for fact in load_facts(text)))


def sections(recap: Recap) -> list[tuple[str, list[str]]]:
    titled = [
        (_("The story"), recap.story),
        (_("Where the party went"), [" → ".join(recap.places)] if recap.places else []),
        (_("Fights"), recap.fights),
        (_("Who fell"), recap.fell),
        (_("Who was hurt"), recap.hurt),
        (_("Loot"), recap.loot),
        (_("Levels and XP"), recap.levels),
        (_("Cards spent"), recap.cards),
        (_("Deeds"), recap.deeds),
    ]
    return [(title, lines) for title, lines in titled if lines]


def blocks(night: Night, seat: Seat) -> Iterator[str]:
    """As Markdown."""
    for title, lines in sections(of_night(night, seat)):
        yield f"### {title}"
        yield "\n".join(f"- {as_text(line)}" for line in lines)


def draft(night: Night) -> str:
    """The recap without secrets, which the GM's own starts from."""
    return "\n\n".join(blocks(night, ANYONE))


def for_everyone(night: Night) -> str:
    return night.written or draft(night)
