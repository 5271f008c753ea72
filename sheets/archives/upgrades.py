"""Brings a table file of an earlier version up to today's meaning."""

from sheets.archives import old_nights
from sheets.archives.table_file import VERSION, TableFile
from sheets.core.file_sections import SECTIONS


def upgrade(file: TableFile, version: int) -> None:
    """New fields have defaults, so an old file already has today's shape."""
    if version == 1:
        old_nights.record_facts(file)
    for start in range(version, VERSION):
        for section in SECTIONS:
            if step := section.upgrades.get(start):
                for record in getattr(file, section.name):
                    step(record)
