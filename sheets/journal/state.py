"""What a night opens with, in a table's cached state until the GM puts it away."""

from typing import NamedTuple

from sheets.core import state
from sheets.core.models import Table
from sheets.journal.models import Night
from sheets.journal.services import recaps


class LastTime(NamedTuple):
    number: int
    title: str
    text: str  # Markdown, without secrets


def last_time_before(table_id: str, number: int) -> LastTime | None:
    earlier = Night.objects.filter(table_id=table_id, number__lt=number).order_by("-number")
    night = earlier.first()
    return LastTime(night.number, night.title, recaps.for_everyone(night)) if night else None


@state.part
def opening_at(table: Table) -> LastTime | None:
    opening = Night.objects.filter(table=table, opening=True).values_list("number", flat=True)
    return next((last_time_before(table.id, number) for number in opening), None)
