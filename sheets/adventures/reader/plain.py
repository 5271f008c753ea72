"""A stretch of Markdown as its bare words, each of which knows where it stands in the source."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from sheets.adventures.reader.wraps import runs_on, seam
from sheets.base.typed_marks import multiplying_stars

COMMENT = r"<!--(?:(?!<!--).){0,2000}?-->"
_MARKUP = re.compile(
    rf"(?P<hidden>{COMMENT}|\{{:[^{{}}\n]{{0,200}}\}})"
    r"|(?P<picture>!?)\[(?P<words>[^\[\]]{0,400})\]"
    r"\((?P<address>[^\s()]{0,500})(?: \"(?P<title>[^\"\n]{0,400})\")?\)"
    r"|(?P<tag></?(?:b|i|em|strong|br|u)\s?/?>)"
    r"|\*{1,3}|(?<![^\W_])_{1,3}|_{1,3}(?![^\W_])|`|\\(?=[!-/:-@\[-`{-~])",
    re.DOTALL,
)
_EMPHASIS = re.compile(r"[*_`]+")
_LINE = re.compile(r"^((?:[ \t]{0,3}>[ \t]?)?[ \t]*)(.*)$", re.MULTILINE)
_SENTENCE_END = re.compile(r"\n|(?<!\bvs)(?<!\bft)(?<!\bVs)[.!?][\"”’)]?(?= +[^a-z ])")
_LONGEST_SENTENCE = 300


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


class Link(NamedTuple):
    start: int
    end: int
    words: tuple[int, int]
    address: str
    title: str


def edited(source: str, start: int, end: int, edits: Iterable[Edit]) -> str:
    pieces = []
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [source[start : edit.start], edit.text]
        start = max(start, edit.end)
    return "".join([*pieces, source[start:end]])


class Plain:
    def __init__(self, source: str, start: int = 0, end: int | None = None) -> None:
        self.source, self.start, self.end = source, start, len(source) if end is None else end
        self.links: list[Link] = []
        self.tidying = list(self._joins())  # what the text is better shown without
        cuts = sorted([*self._markup(), *self.tidying])
        pieces, length = [], 0
        self._plain_starts: list[int] = []
        self._source_starts: list[int] = []
        for cut in [*cuts, Edit(self.end, self.end)]:
            if cut.start >= start and (piece := source[start : cut.start] + cut.text):
                self._plain_starts.append(length)
                self._source_starts.append(start)
                pieces.append(piece)
                length += len(piece)
            start = max(start, cut.end)
        self.text = re.sub(r"[^\S\n]", " ", "".join(pieces))
        self._stops = [0, *(stop.end() for stop in _SENTENCE_END.finditer(self.text))]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where these words stand in the source."""
        return self._in_source(start), self._in_source(end - 1) + 1

    def index_of(self, offset: int) -> int:
        """Where the source's character at this offset is among the words."""
        piece = max(bisect_right(self._source_starts, offset) - 1, 0)
        at = self._plain_starts[piece] + offset - self._source_starts[piece]
        return max(0, min(at, len(self.text)))

    def is_bold(self, start: int, end: int) -> bool:
        start, end = self.span(start, end)
        before, after = self.source[max(start - 2, 0) : start], self.source[end : end + 2]
        return before == after and before in ("**", "__")

    def before(self, at: int) -> str:
        """The sentence up to here."""
        start = self._stops[bisect_right(self._stops, at) - 1]
        return self.text[max(start, at - _LONGEST_SENTENCE) : at]

    def after(self, at: int) -> str:
        """The rest of the sentence."""
        following = bisect_right(self._stops, at)
        end = self._stops[following] if following < len(self._stops) else len(self.text)
        return self.text[at : min(end, at + _LONGEST_SENTENCE)]

    def line_before(self, at: int) -> str:
        return self.text[max(0, at - _LONGEST_SENTENCE) : at].rpartition("\n")[2]

    def _in_source(self, at: int) -> int:
        piece = bisect_right(self._plain_starts, at) - 1
        return self._source_starts[piece] + at - self._plain_starts[piece]

    def _joins(self) -> Iterator[Edit]:
        lines = _LINE.finditer(self.source[self.start : self.end])
        for line, following in pairwise(lines):
            if (">" in following[1]) == (">" in line[1]) and runs_on(line[2], following[2]):
                words = line[2].rstrip()
                cut, joint = seam(words, following[2])
                end = line.start(2) + len(words) - cut
                yield Edit(self.start + end, self.start + following.start(2), joint)

    def _markup(self) -> Iterator[Edit]:
        for found in _MARKUP.finditer(self.source, self.start, self.end):
            start, end = found.span()
            if found["hidden"]:
                self.tidying.append(Edit(start, end))
            elif found["words"] is not None and not found["picture"]:
                words = found.span("words")
                self.links.append(Link(start, end, words, found["address"], found["title"] or ""))
                yield Edit(start, words[0])
                yield from (Edit(*mark.span()) for mark in _EMPHASIS.finditer(self.source, *words))
                yield Edit(words[1], end)
            elif found["tag"]:
                yield Edit(start, end, " " * ("br" in found[0]))
            elif not multiplying_stars(self.source, start) and not self._stands_alone(start, end):
                yield Edit(start, end)

    def _stands_alone(self, start: int, end: int) -> bool:
        """As a bullet does, or the star of "2d6 * 10"."""
        before = self.source[start - 1] if start else " "
        return before.isspace() and self.source[end : end + 1].isspace()


def words_in(markup: str) -> str:
    return " ".join(Plain(markup).text.split())
