"""Bodies and replies that several families of routes share."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.http import HttpRequest
from pydantic import BaseModel, Field

from rulesets.engine import Document, Event, Model
from sheets.base import uploads
from sheets.pdf.replies import WARNINGS_HEADER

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
    def of(item: object) -> "Written":
        return Written.model_validate(item, from_attributes=True)


SENDS_A_PICTURE = sends({uploads.CONTENT_TYPE: BINARY})


def sent_picture(request: HttpRequest) -> bytes:
    """One byte past the limit, so that it is refused. `request.body` has a lower limit."""
    return request.read(uploads.MAX_BYTES + 1)


# The body is read as a file, so it is described by hand.
_FILE = {
    "type": "object",
    "required": ["format", "ruleset", "name"],
    "properties": {
        "format": {"const": "gmtools-character"},
        "version": {"type": "integer"},
        "ruleset": {"type": "string"},
        "name": {"type": "string"},
        "data": {"type": "object"},
        "npc": {"type": "boolean"},
        "hidden": {"type": "boolean"},
    },
}
FILE_BODY = {"requestBody": {"required": True, "content": {"application/json": {"schema": _FILE}}}}

SENDS_A_PDF = {
    "responses": {
        200: {
            "content": {"application/pdf": BINARY},
            "headers": {
                WARNINGS_HEADER: {
                    "description": "A JSON list of sentences, as on characters that no font has.",
                    "schema": {"type": "string"},
                }
            },
        }
    }
}
