"""Reads a random table as people type it, or paste it from a book, a blog or a spreadsheet.

There is one rule: dice that the text names are the dice rolled, and what does not fit them is a
message that names the line. The package uses no Django.
"""

from sheets.random_tables.reader.problems import Unreadable
from sheets.random_tables.reader.reading import read_rows
from sheets.random_tables.reader.rows import MAX_ROWS, Row, Rows

__all__ = ["MAX_ROWS", "Row", "Rows", "Unreadable", "read_rows"]
