"""Reads a random table as people type it, or paste it from a book, a blog or a spreadsheet."""

from sheets.random_tables.rows import MAX_ROWS, Row, Rows, read_rows

__all__ = ["MAX_ROWS", "Row", "Rows", "read_rows"]
