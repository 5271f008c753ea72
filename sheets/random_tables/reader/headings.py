"""What the lines above the rows say."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rulesets.engine.notation.prose import find_dice
from sheets.random_tables.reader.dice import TableDice, named, names_in
from sheets.random_tables.reader.lines import Line
from sheets.random_tables.reader.problems import Unreadable, gettext_noop

# Words that head a column and are never a result, and those that may be either.
NEVER_A_RESULT = re.compile(
    r"(?:result|name|item|description|entry|outcome|effect|roll|option|value|text)s?", re.I
)
COLUMN_WORD = re.compile(
    rf"{NEVER_A_RESULT.pattern}|(?:encounter|monster|creature|treasure|loot|price|cost|weight|note"
    r"|type|kind|detail|event|title|quantity|qty|amount|rarity|category|trait|location|npc)s?",
    re.I,
)
_TWO_THROWS = re.compile(r"d[0-9]+ ?; ?[0-9]*d[0-9]", re.I)
_BESIDE_DICE = re.compile(r"[\W_]|\b(?:roll|dice|die|a|on|result)\b", re.I)


class Heading(NamedTuple):
    text: str
    dice: list[TableDice]  # the rows must fit one of them


def heading_of(lines: Sequence[Line]) -> Heading:
    """The dice are those of the line nearest to the rows that names any."""
    text = " ".join(line.text for line in lines)
    for line in reversed(lines):
        if _TWO_THROWS.search(line.text):
            raise Unreadable(
                gettext_noop(
                    "Line %(line)s names two rolls. Lay the table out as a grid, with one roll down"
                    " the side and the other along the top."
                ),
                line=line.number,
            )
        own_cells = " · ".join(filter(is_only_dice, line.cells))
        if names := dict.fromkeys(names_in(own_cells or line.text)):
            return Heading(text, [named(name, line.number) for name in names])
    return Heading(text, [])


def is_only_dice(cell: str) -> bool:
    """As in "d20", "dice: 1d6" or "Roll (2d6)"."""
    found = next(find_dice(cell), None) if len(cell) < 40 else None
    return bool(found and not _BESIDE_DICE.sub("", cell[: found.start] + cell[found.end :]))


def is_title(line: Line) -> bool:
    return bool(re.match(r"#+(?!\d)", line.text)) or line.text.endswith(":")
