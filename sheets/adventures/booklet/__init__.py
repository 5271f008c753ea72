"""An adventure on paper: two columns, a contents list, and each foe's numbers beside its room."""

from sheets.adventures.booklet.job import FullPage, print_booklet

__all__ = ["FullPage", "print_booklet"]
