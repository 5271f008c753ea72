"""The GM's random tables."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from rulesets.engine import Model
from sheets.access import sitting_at
from sheets.api.base import replies, request_key
from sheets.api.shapes import Done, Events, Words, Written
from sheets.models import RandomTable
from sheets.random_tables import read_rows
from sheets.services import prepared, random_tables

router = Router(tags=["random tables"])
ALL = "tables/{id:table_id}/random-tables"
ONE = ALL + "/{id:random_table_id}"


class RandomRow(BaseModel):
    low: int
    high: int
    text: str


class SavedRandomTable(Written):
    dice: str
    rows: list[RandomRow]


class TableRoll(Model):
    secret: bool = False


def _told(item: RandomTable) -> SavedRandomTable:
    read = read_rows(item.text)
    rows = [RandomRow(low=row.low, high=row.high, text=row.text) for row in read.rows]
    return SavedRandomTable(**dict(Written.of(item)), dice=read.dice.name, rows=rows)


@router.get(ALL, response=replies(list[Written]))
def list_random_tables(request: HttpRequest, table_id: str) -> list[Written]:
    sitting = sitting_at(request, table_id)
    return [Written.of(one) for one in prepared.all_of(RandomTable, sitting.table, sitting.seat)]


@router.post(ALL, response=replies(SavedRandomTable))
def create_random_table(request: HttpRequest, table_id: str, body: Words) -> SavedRandomTable:
    """`text` is the rows as typed or pasted. The reply says how they were read."""
    seat = sitting_at(request, table_id).seat
    return _told(random_tables.save(table_id, seat.id, None, body.name, body.text))


@router.get(ONE, response=replies(SavedRandomTable))
def read_random_table(
    request: HttpRequest, table_id: str, random_table_id: str
) -> SavedRandomTable:
    sitting = sitting_at(request, table_id)
    return _told(prepared.find(RandomTable, sitting.table, sitting.seat, random_table_id))


@router.put(ONE, response=replies(SavedRandomTable))
def replace_random_table(
    request: HttpRequest, table_id: str, random_table_id: str, body: Words
) -> SavedRandomTable:
    seat = sitting_at(request, table_id).seat
    return _told(
        random_tables.save(table_id, seat.id, random_table_id, body.name, body.text, body.version)
    )


@router.delete(ONE, response=replies(Done))
def delete_random_table(request: HttpRequest, table_id: str, random_table_id: str) -> Done:
    prepared.delete(RandomTable, table_id, sitting_at(request, table_id).seat.id, random_table_id)
    return Done()


@router.post(f"{ONE}/roll", response=replies(Events))
def roll_on_random_table(
    request: HttpRequest, table_id: str, random_table_id: str, body: TableRoll | None = None
) -> Events:
    """The event's `data.result` is the row."""
    seat, secret = sitting_at(request, table_id).seat, body is not None and body.secret
    events = random_tables.roll(
        table_id, seat.id, random_table_id, secret=secret, key=request_key(request)
    )
    return Events.of(events)
