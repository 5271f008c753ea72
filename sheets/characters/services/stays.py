"""A character's history at the tables that it has left: what everyone there could see."""

from collections.abc import Iterator
from datetime import datetime

from django.utils import timezone
from pydantic import TypeAdapter

from rulesets.engine import EVERYONE, Event, Model, Seat
from rulesets.engine.rpg.history import changes_to
from sheets.characters.models import Stay
from sheets.core import log
from sheets.core.log import Logged
from sheets.core.models import Entry
from sheets.core.state import TableState
from sheets.core.writing import atomic


class Change(Model):
    time: datetime
    events: list[Event]


CHANGES = TypeAdapter(list[Change])


def end(table: TableState, character_id: str) -> None:
    """Nothing is copied now, so a move takes no longer for a long history."""
    Stay.objects.update_or_create(
        character_id=character_id,
        table_id=table.id,
        defaults={"place": table.name, "ended": timezone.now()},
    )


def keep_copies(table_id: str) -> None:
    """Call it before the table's log is removed."""
    for stay in Stay.objects.filter(table_id=table_id):
        copy = CHANGES.dump_json(changes(stay), exclude_defaults=True).decode()
        with atomic():
            Stay.objects.filter(pk=stay.pk).update(table=None, entries=copy)


def elsewhere(table_id: str, seat: Seat, character_id: str) -> Iterator[Logged]:
    """Newest first."""
    stays = Stay.objects.filter(character=character_id, character__table=table_id)
    if not seat.is_gm:
        stays = stays.filter(character__npc=False)
    for stay in stays.exclude(table=table_id).order_by("-ended"):
        for number, change in reversed(list(enumerate(changes(stay)))):
            key = f"stay{character_id}{int(stay.ended.timestamp() * 1e6)}n{number}"
            yield Logged(0, key, change.time, False, change.events, place=stay.place)


def changes(stay: Stay) -> list[Change]:
    """Oldest first."""
    if stay.table_id is None:
        return CHANGES.validate_json(stay.entries or "[]")
    about = Entry.objects.filter(
        table_id=stay.table_id, undone=False, characters__contains=f" {stay.character_id} "
    )
    found = []
    for time, text in about.order_by("id").values_list("created", "events").iterator():
        whole = log.load_events(text)
        changed = changes_to(stay.character_id, whole)
        events = [
            event.model_copy(update={"audience": EVERYONE})
            for event in whole
            if event.audience.includes(log.ANYONE) and event.text in changed
        ]
        if events:
            found.append(Change(time=time, events=events))
    return found
