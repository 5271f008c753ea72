"""Keeping an adventure's maps: adding, naming and deleting them, and taking them away."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from string import ascii_uppercase

from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _
from pydantic import Field
from pydantic_core import to_json

from rulesets.engine import Malformed, Refusal
from rulesets.engine.fields import clean_line
from sheets.adventures import texts
from sheets.adventures.booklet import FullPage
from sheets.adventures.booklet.maps import map_pages
from sheets.adventures.files import Imported, MapFile, read_file
from sheets.adventures.files.maps import read_map
from sheets.adventures.models import TableAdventure
from sheets.base import workers
from sheets.cartography import charts
from sheets.cartography import pages as printing
from sheets.cartography.charts import Chart
from sheets.cartography.level import Level
from sheets.core import picture_quota
from sheets.core.access import Sitting
from sheets.core.state import TableState
from sheets.core.writing import Writer, locked
from sheets.maps import state
from sheets.maps.models import TableMap
from sheets.maps.services import pictures
from sheets.maps.services.uncovering import OnAMap
from sheets.pdf.document import Printed
from sheets.prep.services import prepared

MAX_TABLE_BYTES = 120_000_000  # of pictures, so that the table's file can hold them


class Naming(OnAMap):
    name: str = Field("", max_length=80, title="Name")


def prepare(imported: Imported) -> list[Chart]:
    return workers.run(charts.unpacked, imported.maps) if imported.maps else []


def store(adventure: TableAdventure, added: Sequence[Chart]) -> list[str]:
    """The table must be locked."""
    if not added:
        return []
    last = adventure.maps.values_list("position", flat=True).last() or 0
    rows = [
        adventure.maps.create(position=position, level=as_text(level), picture=picture)
        for position, (level, picture) in enumerate(added, last + 1)
    ]
    size = Sum(Length("picture"), default=0)
    charts.check_count(adventure.maps.count(), adventure.maps.aggregate(size=size)["size"])
    at_table = TableMap.objects.filter(adventure__table=adventure.table_id)
    if at_table.aggregate(size=size)["size"] > MAX_TABLE_BYTES:
        reason = _("One table’s maps can hold %(megabytes)s MB of pictures. Delete some first.")
        raise Refusal(reason % {"megabytes": MAX_TABLE_BYTES // 10**6}, field="file")
    picture_quota.check(adventure.table_id)
    return [row.id for row in rows]


def as_text(level: Level) -> str:
    return to_json(charts.as_document(level)).decode()


def _charts_of(adventure: TableAdventure) -> list[Chart]:
    return [
        Chart(Level.model_validate_json(level), bytes(picture) if picture else None)
        for level, picture in adventure.maps.values_list("level", "picture")
    ]


def export(adventure: TableAdventure, imported: Imported) -> Imported:
    return replace(imported, maps=[MapFile(*one) for one in charts.packed(_charts_of(adventure))])


def pages(table: TableState, adventure: TableAdventure) -> list[FullPage]:
    return map_pages(_charts_of(adventure))


def players_copy(sitting: Sitting, map_id: str, paper: str) -> tuple[str, Printed]:
    level, title = state.find(sitting, map_id).plan.level, _("Players’ map")
    chart = Chart(level, pictures.whole(sitting, map_id) if level.pixels else None)
    return title, workers.run(printing.players_copy, chart, title, paper)


def add(
    sitting: Sitting, adventure_id: str, name: str, content: bytes, *, with_text: bool = True
) -> list[str]:
    """Another level. Its places join the text, unless the text has them already."""
    text = texts.find_adventure(sitting, adventure_id)
    charts.check_size(content)
    taken = {place.key for place in text.read.places}
    words, added = workers.run(_read, name, content, taken, with_text)
    where = TableAdventure, sitting.table.id, sitting.seat.id, adventure_id, text.version
    whole = texts.read(f"{text.read.text}\n\n{words}", texts.names_at(sitting.table))
    with prepared.editing(*where) as (_writer, adventure):
        if words:
            prepared.write(adventure, adventure.name, whole.text)
        return store(adventure, added)


def _read(name: str, content: bytes, taken: set[str], with_text: bool) -> tuple[str, list[Chart]]:
    imported = read_file(name, content)
    if not (added := charts.unpacked(imported.maps)):
        reason = _("This is not a map. Choose a picture, or a Watabou, donjon or VTT export.")
        raise Malformed(reason, field="file")
    level = added[0].level
    if content.startswith(b"PK") or not level.place_keys:
        return "", added
    if level.pixels and (taken or not with_text):  # its regions are offered for those places
        unkeyed = [area.model_copy(update={"key": ""}) for area in level.areas]
        return "", [added[0]._replace(level=level.model_copy(update={"areas": unkeyed}))]
    if not with_text:
        return "", added
    if taken & set(level.place_keys):
        prefixes = [*ascii_uppercase[1:], *(f"A{letter}" for letter in ascii_uppercase)]
        prefix = next(
            (one for one in prefixes if not taken & {one + k for k in level.place_keys}), "ZZ"
        )
        imported = read_map(json.loads(content), prefix)
        added = charts.unpacked(imported.maps)
    return ("#" if imported.text.startswith("# ") else "") + imported.text, added


@contextmanager
def editing(table_id: str, seat_id: str, map_id: str) -> Iterator[tuple[Writer, Sitting, Level]]:
    """A copy of the level, which is saved when the block ends."""
    with locked(table_id) as writer:
        sitting = Sitting(writer.table, writer.table.seat(seat_id))
        listed = state.find(sitting, map_id)
        level = listed.plan.level.model_copy()
        yield writer, sitting, level
        save(writer, listed, level)


def save(writer: Writer, listed: state.Listed, level: Level) -> None:
    TableMap.objects.filter(pk=listed.id).update(level=as_text(level), version=listed.version + 1)
    writer.reload()


def rename(table_id: str, seat_id: str, asked: Naming, *, key: str = "") -> None:
    with editing(table_id, seat_id, asked.id) as (_writer, _sitting, level):
        level.name = clean_line(asked.name)


def delete(table_id: str, seat_id: str, map_id: str) -> None:
    with locked(table_id) as writer:
        state.find(Sitting(writer.table, writer.table.seat(seat_id)), map_id)
        TableMap.objects.filter(pk=map_id).delete()
        writer.reload()
