"""Reads an adventure as people write it, or copy it from a PDF. The package uses no Django.

It finds what it is sure of and leaves the rest as prose. docs/adventure-text.md has the rules.
"""

from sheets.adventures.reader.buttons import (
    KINDS,
    Button,
    CheckButton,
    FoeGroup,
    FoesButton,
    Kind,
    LootButton,
    PlaceButton,
    RollButton,
    TableButton,
)
from sheets.adventures.reader.corrections import (
    mark_button,
    mark_place,
    mark_read_aloud,
    replace_place,
    unmark_button,
    unmark_place,
    unmark_read_aloud,
)
from sheets.adventures.reader.limits import MAX_BYTES, MAX_PLACES
from sheets.adventures.reader.model import (
    Adventure,
    Block,
    Exit,
    Known,
    Notice,
    Passage,
    Picture,
    Place,
    Prose,
    ReadAloud,
    Section,
    Stats,
    Table,
    TableRow,
)
from sheets.adventures.reader.reading import read_adventure, read_passage

__all__ = [
    "KINDS",
    "MAX_BYTES",
    "MAX_PLACES",
    "Adventure",
    "Block",
    "Button",
    "CheckButton",
    "Exit",
    "FoeGroup",
    "FoesButton",
    "Kind",
    "Known",
    "LootButton",
    "Notice",
    "Passage",
    "Picture",
    "Place",
    "PlaceButton",
    "Prose",
    "ReadAloud",
    "RollButton",
    "Section",
    "Stats",
    "Table",
    "TableButton",
    "TableRow",
    "mark_button",
    "mark_place",
    "mark_read_aloud",
    "read_adventure",
    "read_passage",
    "replace_place",
    "unmark_button",
    "unmark_place",
    "unmark_read_aloud",
]
