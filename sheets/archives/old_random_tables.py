"""The random tables of a version-1 file were saved by the first reader."""

from sheets.archives.table_file import TableFile
from sheets.prep.services.prepared import MAX_TEXT
from sheets.random_tables.models import RandomTable
from sheets.random_tables.reader.upgrading import upgrade


def read_again(file: TableFile) -> None:
    for saved in file.random_tables:
        if len(saved.text) <= MAX_TEXT[RandomTable]:  # a longer one is refused further on
            saved.text, saved.notice = upgrade(saved.text)
