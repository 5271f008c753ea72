"""Bodies and replies that several families of routes share."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from rulesets.engine import Document, Event, Model
from sheets.models.preparation import Prepared
from sheets.services.state import ShownHandout

BINARY = {"schema": {"type": "string", "format": "binary"}}
TAKES_A_FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": BINARY}}}


def sends(content: Document) -> dict[str, Any]:
    """Describes a reply that is a file, by its content types."""
    return {"responses": {200: {"description": "The file", "content": content}}}


class Created(BaseModel):
    id: str


class Done(BaseModel):
    ok: bool = True


class Events(BaseModel):
    events: list[Document]

    @staticmethod
    def of(events: Iterable[Event]) -> "Events":
        return Events(events=[event.told() for event in events])


class LogEntry(Events):
    id: str
    time: datetime
    undone: bool


class Words(Model):
    name: str
    text: str = ""
    version: int | None = Field(
        None, description="The one that was read: 409 if it has changed since. Null overwrites."
    )


class Written(BaseModel):
    id: str
    name: str
    text: str
    version: int

    @staticmethod
    def of(item: Prepared | ShownHandout) -> "Written":
        return Written.model_validate(item, from_attributes=True)
