"""Finds what is set apart from the prose: passages to read aloud, and pictures."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sheets.adventures.reader.headings import IS_PLAIN
from sheets.adventures.reader.model import Picture

_LABEL = (
    r"[*_]{0,2}(?:read[- ]aloud|boxed text|read(?: this| the following)?(?: aloud)?"
    r"(?: to the players)?)(?: text)?[*_]{0,2}:[*_]{0,2}"
)
_ALOUD = re.compile(
    r"(?P<quote>(?:^ {0,3}>.*\n?)+)"
    rf"|^{_LABEL}[ \t]*\n{{0,2}}(?P<labelled>[^>\s].*(?:\n[a-z].*)*)"
    r"|^(?:\*(?P<starred>[^*\s][^*]{25,2000}[.!?…”\"])\*|_(?P<lined>[^_\s][^_]{25,2000}[.!?…”\"])_"
    r"|[“\"](?P<spoken>[^“”\"]{25,2000}[.!?…])[”\"])[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
QUOTE_MARK = re.compile(r"^ {0,3}> ?", re.MULTILINE)
_FOR_THE_GM = re.compile(
    r"\W{0,6}(?:\[?!(?!quote|read)\w+|(?:(?:GM|DM|referee|warden|judge|keeper|designer)(?:['’]s)?"
    r"(?: \w+)?|notes?|tips?|secret|trap|treasure|warning|sidebar|development"
    r"|tactics)[*_]{0,2}[:.])",
    re.I,
)
_OPENING = re.compile(rf"\s*(?:\[!\w+\].*\n|{_LABEL}\s*)", re.I)
_IMAGE = (
    r"!\[(?P<caption>[^\[\]\n]{0,300})\]\((?:<(?P<spaced>[^<>\n]{1,300})>|"
    r"(?P<name>[^()\"\n]{1,500}?))(?: \"[^\"\n]{0,200}\")?\)"
)
_PICTURE = re.compile(
    rf"(?P<linked>\[)?{_IMAGE}(?:\{{:[^{{}}\n]{{0,200}}\}})?(?(linked)\]\([^()\n]{{0,500}}\))"
    r"|!\[\[(?P<embedded>[^\[\]|\n]{1,200}\.(?i:png|jpe?g|webp|gif))(?:\|[^\[\]\n]{0,50})?\]\]"
)


class Aloud(NamedTuple):
    start: int
    end: int
    words: tuple[int, int]


class Shown(NamedTuple):
    start: int
    end: int
    picture: Picture


def find_read_aloud(text: str, start: int, end: int, in_place: bool) -> Iterator[Aloud]:
    """A paragraph in italics or quotation marks counts only in a place."""
    for found in _ALOUD.finditer(text, start, end):
        form = found.lastgroup or ""
        if text[max(start, found.start() - 20) : found.start()].rstrip().endswith(IS_PLAIN):
            continue
        first, last = found.span(form)
        if form == "quote":
            words = QUOTE_MARK.sub("", found[0])
            if words.strip() and not _FOR_THE_GM.match(words):
                yield Aloud(*found.span(), (first, last))
        elif form == "labelled" or (
            in_place and "\n\n" not in found[0] and not _FOR_THE_GM.match(found[0])
        ):
            yield Aloud(*found.span(), (first, last))


def spoken(markup: str) -> str:
    """Without the marks that made it a quotation."""
    words = QUOTE_MARK.sub("", markup)
    return (words[opening.end() :] if (opening := _OPENING.match(words)) else words).strip()


def find_pictures(text: str, start: int, end: int) -> Iterator[Shown]:
    for found in _PICTURE.finditer(text, start, end):
        name = found["name"] or found["spaced"] or found["embedded"]
        yield Shown(*found.span(), Picture(name.strip(), found["caption"] or ""))
