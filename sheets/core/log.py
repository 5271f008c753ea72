"""Reading the log, as one seat may see it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from rulesets.engine import GM_ONLY, Event, Seat, Unknown
from rulesets.engine.events import seen_by
from sheets.base import sql
from sheets.core.models import Entry

PAGE_SIZE = 30
ANYONE = Seat("", "Anyone", "onlooker")  # sees what the whole table may
_EVENTS = TypeAdapter(list[Event])
# Actions that disclose what the GM prepared. Once undone, they are in the GM's log alone.
DISCLOSURES: set[str] = set()


@dataclass(frozen=True)
class Logged:
    number: int  # for ordering on the server only
    key: str
    created: datetime
    undone: bool
    events: list[Event]
    action: str = ""  # for the server only, too
    place: str = ""  # the name of another table, in a history that has travelled
    secrets: tuple[int, ...] = ()  # the places of events of which only the GM is told anything

    def for_seat(self, seat: Seat) -> "Logged | None":
        events = seen_by(seat, self.events)
        if not events or (self.undone and self.action in DISCLOSURES and not seat.is_gm):
            return None
        if seat.is_gm and not all(event.audience.others for event in events):
            public = {event.kind for event in self.events if not event.audience.gm}
            secrets = tuple(
                place
                for place, event in enumerate(events)
                if event.audience == GM_ONLY and event.kind not in public
            )
            return replace(self, events=events, secrets=secrets)
        return self if events == self.events else replace(self, events=events)

    def told(self) -> dict[str, Any]:
        events = [event.told() for event in self.events]
        return {"id": self.key, "time": self.created, "undone": self.undone, "events": events}


def dump_events(events: Sequence[Event]) -> str:
    return _EVENTS.dump_json(list(events), exclude_defaults=True).decode()


def load_events(text: str) -> list[Event]:
    return _EVENTS.validate_json(text)


def readers_of(events: Iterable[Event]) -> str:
    readers: set[str] = set()
    for audience in (event.audience for event in events):
        readers.update(audience.seats, ["gm"] * audience.gm, ["others"] * audience.others)
    return f" {' '.join(sorted(readers))} "


def characters_of(events: Iterable[Event]) -> str:
    return f" {' '.join(sorted({key for event in events for key in event.characters}))} "


def readable_by(seat: Seat) -> Q:
    """Narrows a query. The events' own audiences have the last word."""
    group = "gm" if seat.is_gm else "others"
    return Q(readers__contains=f" {group} ") | Q(readers__contains=f" {seat.id} ")


def as_logged(entries: QuerySet[Entry]) -> list[Logged]:
    rows = entries.values_list("id", "key", "created", "undone", "events", "action")
    return [
        Logged(pk, key, at, undone, load_events(text), action)
        for pk, key, at, undone, text, action in rows
    ]


def newest(table_id: str, seat: Seat, count: int, before: str | None = None) -> list[Logged]:
    """Up to `count` entries that the seat can see, newest first, older than the entry `before`."""
    entries = Entry.objects.filter(readable_by(seat), table_id=table_id).order_by("-id")
    older = entries if before is None else entries.filter(id__lt=number_of(entries, before))
    found: list[Logged] = []
    while len(found) < count:
        wanted = count - len(found)
        batch = as_logged(older[:wanted])
        found += filter(None, (logged.for_seat(seat) for logged in batch))
        if len(batch) < wanted:
            break
        older = entries.filter(id__lt=batch[-1].number)
    return found


def number_of(entries: QuerySet[Entry], key: str) -> int:
    mark = entries.filter(key=key).first() if key.isalnum() else None
    if mark is None:
        raise Unknown(_("There is no such log entry."))
    return mark.id


def since(table_id: str, number: int, limit: int) -> list[Logged]:
    """Whole entries after the one numbered, oldest first."""
    query = (
        f'SELECT id, "key", created, undone, events, "action" FROM {Entry._meta.db_table}'
        " WHERE table_id = %s AND id > %s ORDER BY id LIMIT %s"
    )
    return [
        Logged(pk, key, sql.aware(at), bool(undone), load_events(text), action)
        for pk, key, at, undone, text, action in sql.rows(query, table_id, number, limit)
    ]


def last_number(table_id: str) -> int:
    numbers = Entry.objects.filter(table_id=table_id).values_list("id", flat=True)
    return numbers.order_by("-id").first() or 0


def events_for(seat: Seat, entry: Entry) -> list[Event]:
    return seen_by(seat, load_events(entry.events))
