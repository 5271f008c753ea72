"""Finds what is set apart from the prose: passages to read aloud, and pictures."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sheets.adventures.reader.headings import IS_PLAIN
from sheets.adventures.reader.model import Picture
from sheets.adventures.reader.wraps import surely_runs_on

_LABEL = (
    r"[*_]{0,2}(?:read[- ]aloud|boxed text|read(?: this| the following)?(?: aloud)?"
    r"(?: to the players)?)(?: text)?[*_]{0,2}:[*_]{0,2}"
)
_ALOUD = re.compile(
    r"(?P<quote>(?:^ {0,3}>.*\n?)+)"
    rf"|^{_LABEL}[ \t]*\n{{0,2}}(?P<labelled>[^>\s].*)"
    r"|^(?:\*(?P<starred>[^*\s][^*]{25,2000}[.!?…”\"])\*|_(?P<lined>[^_\s][^_]{25,2000}[.!?…”\"])_"
    r"|[“\"](?P<spoken>[^“”\"]{25,2000}[.!?…])[”\"])[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
QUOTE_MARK = re.compile(r"^ {0,3}> ?", re.MULTILINE)
ALOUD_LABEL = re.compile(_LABEL, re.I)
_FOR_THE_GM = re.compile(
    r"\W{0,6}(?:\[?!(?!quote|read)\w+|(?:(?:GM|DM|referee|warden|judge|keeper|designer)(?:['’]s)?"
    r"(?: \w+)?|notes?|tips?|secret|trap|treasure|warning|sidebar|development"
    r"|tactics)[*_]{0,2}[:.])",
    re.I,
)
_ASIDE = re.compile(
    r"(?:^[> ]{0,5}|(?<=[.!?…”\"*_]) )[(\[*_]{0,3}(?:(?:GM|DM|referee|warden|judge|keeper)"
    r"(?:['’]s)?(?: \w+)?|notes?|secret|trap|treasure|development|tactics)[*_]{0,2}:",
    re.I | re.MULTILINE,
)
_QUOTED_ALONE = re.compile(r"[“\"][^“”\"]{1,5000}[.!?…][”\"](?= +[^a-z“\" ])")
_NEXT_LINE = re.compile(r"\n(.*)")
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
    at = start
    while found := _ALOUD.search(text, at, end):
        form, at = found.lastgroup or "", found.end()
        if text[max(start, found.start() - 20) : found.start()].rstrip().endswith(IS_PLAIN):
            continue
        first, last = found.span(form)
        if form == "quote":
            words = QUOTE_MARK.sub("", found[0])
            if words.strip() and not _FOR_THE_GM.match(words):
                last = _before_asides(text, first, last)
                if spoken(text[first:last]):
                    yield Aloud(first, last, (first, last))
        elif form == "labelled":
            at = _end_of_wrapped(text, first, last, end)
            quoted = _QUOTED_ALONE.match(text, first, at)
            if (last := _before_asides(text, first, quoted.end() if quoted else at)) > first:
                yield Aloud(found.start(), last, (first, last))
        elif in_place and "\n\n" not in found[0] and not _FOR_THE_GM.match(found[0]):
            yield Aloud(*found.span(), (first, last))


def _end_of_wrapped(text: str, first: int, last: int, end: int) -> int:
    """Nothing marks where a labelled passage ends, so a line in doubt is the GM's."""
    line = text[first:last]
    while (below := _NEXT_LINE.match(text, last, end)) and surely_runs_on(line, below[1]):
        line, last = below[1], below.end()
    return last


def _before_asides(text: str, first: int, last: int) -> int:
    """What follows "GM:" or "Trap:" is not for the players, even within a passage."""
    return aside.start() if (aside := _ASIDE.search(text, first, last)) else last


def spoken(markup: str) -> str:
    """Without the marks that made it a quotation."""
    words = QUOTE_MARK.sub("", markup)
    return (words[opening.end() :] if (opening := _OPENING.match(words)) else words).strip()


def find_pictures(text: str, start: int, end: int) -> Iterator[Shown]:
    for found in _PICTURE.finditer(text, start, end):
        name = found["name"] or found["spaced"] or found["embedded"]
        yield Shown(*found.span(), Picture(name.strip(), found["caption"] or ""))
