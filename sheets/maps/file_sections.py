"""Maps in a table file. What is uncovered on them is in the game's own document."""

from collections.abc import Iterator

from django.db import models
from django.utils.translation import gettext as _
from pydantic import Field

from rulesets.engine import Document, Malformed, Model
from sheets.adventures.models import TableAdventure
from sheets.cartography import charts
from sheets.cartography.level import MAX_LEVELS, Level
from sheets.core.file_sections import Id, Importing, Picture, Section, filled, in_base64
from sheets.core.models import Table
from sheets.maps.models import TableMap
from sheets.maps.services.levels import as_text
from sheets.prep.services.prepared import MAX_OF_A_KIND


class SavedMap(Model):
    adventure: Id
    tag: str = Field(pattern="^[0-9A-Za-z]{1,5}$")  # the game names it so
    position: int = Field(0, ge=0, le=1_000_000)
    level: Level
    picture: Picture = None


def _export(table: Table) -> Iterator[Document]:
    for row in TableMap.objects.filter(adventure__table=table).iterator(1):
        yield {
            "adventure": row.adventure_id,
            "tag": row.tag,
            "position": row.position,
            "level": charts.as_document(Level.model_validate_json(row.level)),
            **filled(picture=in_base64(row.picture)),
        }


def _rows(importing: Importing, saved: SavedMap) -> Iterator[models.Model]:
    adventure_id = importing.new_id(saved.adventure)
    if not importing.holds(TableAdventure, adventure_id):
        raise Malformed(_("There is no such adventure."))
    limits = charts.PICTURE_SIDE, charts.MAX_FILE_BYTES
    level, picture = charts.checked(saved.level, importing.pictures.read(saved.picture, *limits))
    yield TableMap(
        adventure_id=adventure_id,
        tag=saved.tag,
        position=saved.position,
        level=as_text(level),
        picture=picture,
    )


MAPS = Section(
    name="maps", record=SavedMap, limit=MAX_LEVELS * MAX_OF_A_KIND, export=_export, rows=_rows
)
