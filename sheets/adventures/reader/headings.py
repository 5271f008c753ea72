"""The headings of a Markdown text, and what their words say that they head."""

import re
from dataclasses import dataclass
from functools import cached_property

from sheets.adventures.reader.keys import Key, key_of
from sheets.adventures.reader.plain import words_in

IS_PLACE, IS_PLAIN = "<!-- place -->", "<!-- plain -->"
FRONT_MATTER = re.compile(r"\s{0,9}---\n(?=[\w-]+:)(?:.*\n){1,60}?(?:---|\.\.\.)[ \t]*(?:\n|$)")
CHAPTER = re.compile(
    r"(?:the )?(?:\w+ )?(?:level|floor|part|chapter|act|appendix|appendices)\b(?! [a-z]{4})", re.I
)
WANDERING = re.compile(r"\bwander|\brandom (?:encounter|monster)|\bencounters?\b", re.I)
NO_SCENE = re.compile(
    r"(?:adventure |the )?(?:introduction|background|overview|summary|synopsis|hooks?|credits"
    r"|contents|table of contents|licen[cs]e|bestiary|monsters|npcs|stat blocks|rumou?rs|maps?"
    r"|(?:(?:dungeon|room|map|area|location) )?key|keyed (?:areas|locations|rooms)"
    r"|room descriptions|appendix.*|wandering.*|random .*|running .*|about .*|notes)(?: \(.*\))?",
    re.I,
)
_HEADING = re.compile(
    r"^(?: {0,3}(?:(?P<fence>```|~~~).*|(?P<marks>#{1,6})(?:[ \t]+|(?=[A-Z][a-z]|\d+\. ))"
    r"(?P<words>.*))"
    r"|(?<![^\n]\n)(?P<over>[\w*].{0,100})\n(?P<under>={3,}|-{3,})[ \t]*)$\n?",
    re.MULTILINE,
)
_LONGEST = 300


@dataclass(frozen=True)
class Heading:
    level: int
    markup: str
    start: int
    end: int

    @cached_property
    def words(self) -> str:
        return re.sub(r" (?:#+|\{#[\w-]+\})$", "", words_in(self.markup[:_LONGEST]))

    @cached_property
    def key(self) -> Key | None:
        return key_of(self.words)

    @property
    def marked(self) -> bool:
        return IS_PLACE in self.markup

    @property
    def unmarked(self) -> bool:
        return IS_PLAIN in self.markup


def body_start(text: str) -> int:
    return found.end() if (found := FRONT_MATTER.match(text)) else 0


def headings_of(text: str) -> list[Heading]:
    headings: list[Heading] = []
    fenced: list[Heading] | None = None
    for found in _HEADING.finditer(text, body_start(text)):
        into = headings if fenced is None else fenced
        if found["fence"]:
            fenced = [] if fenced is None else None
        elif found["marks"]:
            into.append(Heading(len(found["marks"]), found["words"], *found.span()))
        elif not found["over"].rstrip().endswith("."):  # a sentence, and then a ruled line
            into.append(Heading(1 + ("-" in found["under"]), found["over"], *found.span()))
    return headings + (fenced or [])  # a fence that is never closed hides nothing
