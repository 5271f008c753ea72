"""What a backup says of itself. It is a promise: change it only with a new `VERSION`."""

from typing import Final, Literal

from django.template.defaultfilters import pluralize
from pydantic import AwareDatetime, Field

from gmtools.schema import MigrationKey
from rulesets.engine import Model

FORMAT: Final = "gmtools-backup"
VERSION = 1
MANIFEST = "manifest.json"

MAX_MANIFEST_BYTES = 1_000_000
MAX_ROW_BYTES = 100_000_000

_COUNTED = {"accounts.user": "account", "sheets.table": "table", "sheets.character": "character"}


class Rows(Model):
    columns: list[str] = Field(min_length=1)
    count: int = Field(ge=0)


class Manifest(Model):
    format: Literal["gmtools-backup"]
    version: int
    created: AwareDatetime
    migrations: list[MigrationKey] = Field(min_length=1)
    rows: dict[str, Rows]
    secret_key: str | None = Field(None, pattern=r"^[^\x00]+$")

    @property
    def summary(self) -> str:
        counts = {noun: self.rows[key].count for key, noun in _COUNTED.items() if key in self.rows}
        return ", ".join(f"{count:,} {noun}{pluralize(count)}" for noun, count in counts.items())


def member_for(label: str) -> str:
    return f"rows/{label}.jsonl"
