"""The lists that features keep in a table file. Their shapes are a promise, as the file's is."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Any, Generic, Protocol, TypeVar

from django.db import models
from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, Field, StringConstraints

from rulesets.engine import Document, Ruleset
from sheets.base.encoded_pictures import PictureReader
from sheets.base.ids import ID_PATTERN
from sheets.core.models import Table

R = TypeVar("R", bound=BaseModel)

MAX_ALL_SEATS = 2_000  # with those who have left


def _in_utc(time: datetime) -> datetime:
    if not 1970 <= time.year < 3000:
        raise ValueError(_("this must be a time from 1970 to 2999"))
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


Id = Annotated[str, StringConstraints(pattern=f"^{ID_PATTERN}$")]
Time = Annotated[datetime, AfterValidator(_in_utc)]
Picture = Annotated[str | None, Field(description="An image file, in Base64.")]


# What an account keeps apart from its tables: each gives names and contents for its download.
ACCOUNT_FILES: list[Callable[[int], Iterable[tuple[str, bytes]]]] = []


class Importing(Protocol):
    """The new table that a file is becoming. It is checked in a worker, so nothing may query."""

    table: Table
    ruleset: Ruleset
    pictures: PictureReader

    def new_id(self, old_id: str) -> str: ...

    def holds(self, model: type[models.Model], new_id: str) -> bool:
        """Whether an earlier section made such a row."""

    def seat(self, old_id: str) -> str: ...

    def renamed(self, document: object) -> str:
        """As JSON, with the new ids in place of the old."""


@dataclass(frozen=True, kw_only=True)
class Section(Generic[R]):
    name: str
    record: type[R]
    limit: int
    export: Callable[[Table], Iterator[Document]]
    rows: Callable[[Importing, R], Iterable[models.Model]]  # each after those that it refers to
    own_id: Callable[[R], str | None] = lambda record: None  # if the game or a record may name it
    upgrades: Mapping[int, Callable[[R], None]] = field(default_factory=dict)  # by the old version


SECTIONS: list[Section[Any]] = []


def filled(**fields: object) -> Document:
    return {name: value for name, value in fields.items() if value}


def in_base64(image: bytes | memoryview | None) -> str | None:
    return b64encode(image).decode() if image else None
