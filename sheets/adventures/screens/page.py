"""Which section of which text the GM has open."""

from typing import NamedTuple

from rulesets.engine import Look, Refusal
from sheets.adventures import texts
from sheets.adventures.reader import Section
from sheets.adventures.texts import INTRODUCTION, Text
from sheets.core.access import Sitting

LOOK = "keep-read"  # a text's id, and perhaps "/" and a key


class Page(NamedTuple):
    text: Text
    key: str

    @property
    def section(self) -> Section:
        return self.text.read.sections[self.key]


class Occasion:
    """Hands a sitting to a kept function. It always compares equal, so it is not an input.

    Only the GM's screen may use one, and only for what a reload of the table would renew.
    """

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting

    def __eq__(self, other: object) -> bool:
        return True

    def __hash__(self) -> int:
        return 0


def open_page(sitting: Sitting, look: Look) -> Page | None:
    """What the GM has opened, or else where the party is. Nobody else has any."""
    if not sitting.seat.is_gm:
        return None
    table, (text_id, _slash, key) = sitting.table, look.get(LOOK, "").partition("/")
    try:
        text = texts.lookup(table, text_id) if text_id else None
        if text is None and (listed := texts.in_play(table)):
            text, key = texts.lookup(table, listed.id), ""
    except Refusal:  # the workers are busy, or the text is past a limit; Prepare says which
        return None
    if text is None:
        return None
    here = table.snapshot.game.exploration.here
    if key not in text.read.sections:
        key = here.key if here and here.adventure == text.id else INTRODUCTION
    return Page(text, key if key in text.read.sections else INTRODUCTION)
