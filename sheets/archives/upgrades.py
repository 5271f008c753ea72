"""Brings a table file of an earlier version up to today's meaning."""

from collections.abc import Callable, Sequence

from sheets.archives import old_nights, old_random_tables
from sheets.archives.table_file import TableFile

# By the version that they start from. New fields have defaults, so an old file has today's shape.
_STEPS: dict[int, Sequence[Callable[[TableFile], None]]] = {
    1: [
        old_nights.record_facts,
        old_random_tables.read_again,
    ],
}


def upgrade(file: TableFile, version: int) -> None:
    for start, steps in _STEPS.items():
        if start >= version:
            for step in steps:
                step(file)
