"""A foe's numbers in the game being played, as a box beside its room."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulesets.engine.conversion import convert_foe, rules_of
from rulesets.engine.files import CharacterFile
from rulesets.engine.rpg.foe_kinds import starter
from rulesets.engine.ruleset import Ruleset
from sheets.adventures.booklet.strips import ACCENT, GREY, PADDING, SMALL, Strip, boxed, lines_of
from sheets.adventures.reader import FoeGroup
from sheets.adventures.reader.context import foe_name
from sheets.paper.encounter import foe_in_words
from sheets.pdf.text import Span

_NAME = replace(SMALL, size=9.8, heading=True, bold=True, color=ACCENT)
_LONGEST_ABILITY = 240  # the source's own words are printed too


class Foes:
    def __init__(self, ruleset: Ruleset, library: Sequence[CharacterFile]) -> None:
        self._ruleset = ruleset
        ready = (
            [starter(ruleset, foe) for foe in ruleset.characters.foes] if ruleset.characters else []
        )
        self._named = {foe_name(file.character.name): file for file in [*ready, *library]}
        self._edited = {(file.character.name, file.notes): file for file in library}
        self._converted: dict[int, CharacterFile] = {}

    def file_of(self, group: FoeGroup) -> CharacterFile | None:
        if not (block := group.block):
            return self._named.get(foe_name(group.name))
        if id(block) not in self._converted and rules_of(self._ruleset).foe:
            file = convert_foe(self._ruleset, block).file
            self._converted[id(block)] = self._edited.get((file.character.name, file.notes), file)
        return self._converted.get(id(block))


def foe_box(file: CharacterFile, width: float) -> Iterator[Strip]:
    foe, room = file.character, width - 2 * PADDING
    summary, numbers, parts = foe_in_words(file)
    headline = [summary, *(f"{label} {value}" for label, value in numbers.items())]
    strips = list(lines_of(foe.name, _NAME, room, keep=True))
    # Each number stays on one line with its label.
    figures = " · ".join(
        one.replace(" ", "\u00a0") if len(one) < 25 else one for one in headline if one
    )
    strips += lines_of([Span(figures, bold=True)], SMALL, room)
    for heading, text in parts.items():
        words = textwrap.shorten(text, _LONGEST_ABILITY, placeholder=" …")
        strips += lines_of([Span(f"{heading.rstrip('.')}. ", True, True), words], SMALL, room)
    yield from boxed(strips, width, GREY, ACCENT)
