"""Game nights: stretches of a table's log, marked by the GM."""

from django.db.models import QuerySet

from rulesets.engine import EVERYONE, Event, Malformed, Refusal, Seat, Unknown
from rulesets.engine.fields import clean_line
from sheets.models import Entry, Night
from sheets.services.writing import Writer, locked

LONGEST_TITLE = 80


def of_table(table_id: str) -> QuerySet[Night]:
    """The latest first."""
    return (
        Night.objects.filter(table_id=table_id).select_related("first", "last").order_by("-number")
    )


def numbered(table_id: str, number: int) -> Night:
    if (night := of_table(table_id).filter(number=number).first()) is None:
        raise Unknown("There is no such game night.")
    return night


def name_of(night: Night) -> str:
    return f"Night {night.number}: {night.title}" if night.title else f"Night {night.number}"


def holds(night: Night, entry_number: int) -> bool:
    return night.first_id <= entry_number <= (night.last_id or entry_number)


def start(table_id: str, seat_id: str, title: str = "") -> Night:
    title = clean_line(title)
    if len(title) > LONGEST_TITLE:
        raise Malformed(f"A title holds {LONGEST_TITLE} characters.", field="title")
    with locked(table_id) as writer:
        seat, latest = writer.host(seat_id), of_table(table_id).first()
        if not writer.table.ruleset.is_rpg:
            raise Refusal(f"{writer.table.ruleset.name} has no game nights.")
        if latest and latest.last_id is None:
            raise Refusal(f"Night {latest.number} is still on. End it first.")
        night = Night(table_id=table_id, number=latest.number + 1 if latest else 1, title=title)
        named = f": {title}" if title else "."
        night.first = _mark(writer, seat, f"Night {night.number} begins{named}")
        night.save()
        return night


def end(table_id: str, seat_id: str) -> Night:
    with locked(table_id) as writer:
        seat, night = writer.host(seat_id), of_table(table_id).filter(last=None).first()
        if night is None:
            raise Refusal("No game night is on.")
        night.last = _mark(writer, seat, f"Night {night.number} ends.")
        night.save(update_fields=["last"])
        return night


def _mark(writer: Writer, seat: Seat, text: str) -> Entry:
    return writer.log(seat, "night", [Event(kind="night", text=text, audience=EVERYONE)])
