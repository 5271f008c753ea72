"""Adventures in a table file. What the party has done in them is in the game's own document."""

from collections.abc import Iterator
from typing import Annotated

from django.db import models
from pydantic import AfterValidator, Field, StringConstraints

from rulesets.engine import Document, Model
from rulesets.engine.fields import clean_text
from sheets.adventures import rendering
from sheets.adventures.files.imported import MAX_PICTURES
from sheets.adventures.models import AdventurePicture, TableAdventure
from sheets.adventures.services.storing import PICTURE_SIDE
from sheets.core.file_sections import Id, Importing, Section, in_base64
from sheets.core.models import Table
from sheets.prep.file_sections import SavedText, text_of, written
from sheets.prep.services.prepared import MAX_OF_A_KIND


class SavedPicture(Model):
    name: Annotated[str, StringConstraints(max_length=300), AfterValidator(clean_text)]
    picture: str = Field(description="An image file, in Base64.")


class SavedAdventure(SavedText):
    id: Id  # the game names it
    pictures: list[SavedPicture] = Field([], max_length=MAX_PICTURES)


def _export(table: Table) -> Iterator[Document]:
    for adventure in TableAdventure.objects.filter(table=table):
        stored = adventure.pictures.order_by("name").values_list("name", "image")
        pictures = [{"name": name, "picture": in_base64(image)} for name, image in stored]
        yield text_of(adventure) | {"id": adventure.id, "pictures": pictures}


def _rows(importing: Importing, saved: SavedAdventure) -> Iterator[models.Model]:
    adventure = TableAdventure(id=importing.new_id(saved.id))
    written(importing, adventure, saved)
    rendering.read(adventure.text)  # for the limits
    yield adventure
    for one in saved.pictures:
        if image := importing.pictures.read(one.picture, PICTURE_SIDE):
            yield AdventurePicture(adventure_id=adventure.id, name=one.name, image=image)


ADVENTURES = Section(
    name="adventures",
    record=SavedAdventure,
    limit=MAX_OF_A_KIND,
    export=_export,
    rows=_rows,
    own_id=lambda saved: saved.id,
)
