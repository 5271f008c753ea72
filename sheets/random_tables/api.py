"""The GM's random tables."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from rulesets.engine import Malformed, Model
from sheets.core.access import sitting_at
from sheets.core.api_base import replies, request_key
from sheets.core.api_shapes import Done, Events, Words, Written
from sheets.prep.services import prepared
from sheets.random_tables import services as random_tables
from sheets.random_tables.models import RandomTable

router = Router(tags=["random tables"])
ALL = "tables/{id:table_id}/random-tables"
ONE = ALL + "/{id:random_table_id}"


class RandomRow(BaseModel):
    low: int
    high: int
    text: str
    roll: str = Field(description="The totals as shown, such as 1–3, or 1–2 / 5–6 in a grid.")
    chance: float


class SavedRandomTable(Written):
    dice: str
    rows: list[RandomRow]
    problem: str = Field("", description="Why a stored text cannot be read. It has no rows then.")
    notice: str = Field("", description="What an upgrade changed. Saving the table clears it.")


class TableRoll(Model):
    secret: bool = False
    dice: list[int] = Field([], max_length=1000, description="Faces of real dice, in order.")


def _told(item: RandomTable) -> SavedRandomTable:
    written = dict(Written.of(item), notice=item.notice)
    try:
        read = random_tables.read(item.text)
    except Malformed as problem:
        return SavedRandomTable(**written, dice="", rows=[], problem=str(problem))
    rows = [
        RandomRow(
            low=row.low, high=row.high, text=row.text, roll=row.span, chance=float(row.chance)
        )
        for row in read.rows
    ]
    return SavedRandomTable(**written, dice=read.dice, rows=rows)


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
    """The event's `data.result` is the row. The app rolls the dice that `dice` leaves out."""
    seat, asked, key = sitting_at(request, table_id).seat, body or TableRoll(), request_key(request)
    events = random_tables.roll(
        table_id, seat.id, random_table_id, secret=asked.secret, faces=asked.dice, key=key
    )
    return Events.of(events)
