"""Random tables in a table file."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, Field

from rulesets.engine import Document
from rulesets.engine.fields import clean_text
from sheets.core.file_sections import Id, Importing, Section
from sheets.core.models import Table
from sheets.prep.file_sections import SavedText, text_of, written
from sheets.prep.kinds import KINDS
from sheets.prep.models import Prepared
from sheets.prep.services.prepared import MAX_OF_A_KIND
from sheets.random_tables.models import RandomTable
from sheets.random_tables.reader.upgrading import upgrade


class SavedRandomTable(SavedText):
    id: Id | None = None  # a clock may name it
    notice: Annotated[str, Field(max_length=200), AfterValidator(clean_text)] = ""


def _export(table: Table) -> Iterator[Document]:
    for one in RandomTable.objects.filter(table=table):
        yield text_of(one) | {"id": one.id, "notice": one.notice}


def _rows(importing: Importing, saved: SavedRandomTable) -> Iterator[Prepared]:
    table = RandomTable(notice=saved.notice)
    if saved.id:
        table.id = importing.new_id(saved.id)
    yield written(importing, table, saved)


def _read_again(saved: SavedRandomTable) -> None:
    """A version 1 file's were saved by the first reader."""
    if len(saved.text) <= KINDS[RandomTable].max_text:  # a longer one is refused further on
        saved.text, saved.notice = upgrade(saved.text)


RANDOM_TABLES = Section(
    name="random_tables",
    record=SavedRandomTable,
    limit=MAX_OF_A_KIND,
    export=_export,
    rows=_rows,
    own_id=lambda saved: saved.id,
    upgrades={1: _read_again},
)
