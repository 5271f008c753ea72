"""A text as the API gives it: what the command prints, and what the table adds."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from rulesets.engine import Document
from sheets.adventures import texts
from sheets.adventures.as_json import as_json
from sheets.adventures.running.acting import TICKED, VISITED
from sheets.adventures.services.editing import stamp_of
from sheets.core.access import Sitting


class ReadText(BaseModel):
    id: str
    name: str
    version: int
    text: str = Field(description="The whole of it, as Markdown.")
    title: str
    warnings: list[str]
    introduction: Document
    places: list[Document]
    sections: list[Document]
    tables: list[Document]
    wandering: str | None
    pictures: dict[str, str] = Field(description="Their ids, by name.")
    stamps: dict[str, str] = Field(description="Each section's, by key, for changing it.")
    visited: list[str]
    ticked: list[str]


def read_text(sitting: Sitting, text_id: str, warnings: Sequence[str] = ()) -> ReadText:
    text = texts.find(sitting, text_id)
    progress = sitting.table.snapshot.game.exploration.of(text.id)
    return ReadText(
        **as_json(text.read, warnings) | {"title": text.name},
        id=text.id,
        name=text.name,
        version=text.version,
        text=text.read.text,
        pictures=text.pictures,
        stamps={key: stamp_of(one) for key, one in text.read.sections.items()},
        visited=progress.marked(VISITED),
        ticked=progress.marked(TICKED),
    )
