"""A pasted text with its markup blanked out, so that every offset still holds in the original."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulesets.engine.fields import clean_line

_TAG = r"</?[A-Za-z][^<>\n]{0,200}>"
_BREAK = re.compile(r"<(?:br|/p|/li|/h\d|/div|/tr)\s?/?>", re.I)
_MARKUP = re.compile(
    rf"{_TAG}|&nbsp;|\]\([^()\s]{{0,300}}\)|(?<![^\n\r])[ \t]{{0,3}}(?:>[ \t]?)+|[*_|`\\]"
)
_STARS = re.compile(r"((?:HD|Hit Dice)[*:| ]{1,20}[0-9+½/-]{1,6})(\*{1,5})")  # these are no markup
_LINK = re.compile(r"\[([^\[\]\n]{1,100})\]\([^()\s]{0,300}\)")
_PLAIN = str.maketrans(
    {
        **dict.fromkeys("−–‐‑", "-"),
        **dict.fromkeys("\t\xa0\u2009\u202f\u200b\ufeff\x0c", " "),
        **dict.fromkeys("\u2028\u2029", "\n"),
        "×": "x",
        "⁄": "/",
    }
)
_HEADING = re.compile(r"[\s>\ufeff]{0,9}(?:#{1,6}\s|<h\d)", re.I)
# In "(1d6 / + 2)", a wrapped line only looks like an item of a list.
_BULLET = re.compile(r"[ \t>]{0,12}(?:[-+]\s(?![^(]{1,30}\))|\*\s|[•▶►▸◦▪‣]|<li>)")
_KEY = re.compile(r"(?:(?:area|room)\s)?[A-Z]?\d{1,3}[a-z]?(?:-\d{1,3})?(?:[.):]|\s-)\s", re.I)
LONGEST_LINE = 4000  # of one monster's words; what lies beyond is not read


class Line(NamedTuple):
    start: int
    end: int
    raw: str
    flat: str  # with no markup, bullet or space at either end

    @property
    def is_empty(self) -> bool:
        return not self.flat.strip("-=:@ ")

    @property
    def is_heading(self) -> bool:
        return bool(_HEADING.match(self.raw))

    @property
    def is_bullet(self) -> bool:
        return bool(_BULLET.match(self.raw)) and not self.is_empty

    @property
    def is_keyed(self) -> bool:
        """Like "3. Vestry"."""
        return bool(_KEY.match(self.flat))

    @property
    def indent(self) -> int:
        return len(self.raw) - len(self.raw.lstrip(" \t>"))

    @property
    def words(self) -> str:
        return tidy(_BULLET.sub("", self.raw, count=1) if self.is_bullet else self.raw).lstrip("# ")


def tidy(raw: str) -> str:
    """Words on one line, without their markup."""
    bare = _MARKUP.sub(lambda mark: " " if mark[0] in ("|", "&nbsp;") else "", _unlinked(raw))
    return clean_line(html.unescape(bare).replace("\ufeff", ""))


def _unlinked(raw: str) -> str:
    return _LINK.sub(r"\1", _BREAK.sub(" ", raw)).replace("</t", " </t")


def without_key(heading: str) -> str:
    return _KEY.sub("", heading, count=1)


def as_plain_text(raw: str) -> str:
    """A block as a GM would have it on paper: no markup, and each row of a table on one line."""
    rows = re.sub(r"<tr\b.{0,2000}?</tr>", lambda row: tidy(row[0]), raw, flags=re.S | re.I)
    starred = _STARS.sub(lambda found: found[1] + "&ast;" * len(found[2]), rows)
    lines = (tidy(line).lstrip("# ") for line in _BREAK.sub("\n", starred).splitlines())
    return "\n".join(one for one in lines if one.strip("-=: ") and not one.startswith("MOD SAVE"))


class Page:
    def __init__(self, text: str) -> None:
        self.text = text
        lined = text.replace("\r\n", " \n").replace("\r", "\n").translate(_PLAIN)
        # A break within a line ends the line. At its end, it would only add an empty one.
        broken = _BREAK.sub(lambda tag: _break(lined, tag), lined)
        self.flat = _MARKUP.sub(lambda mark: " " * len(mark[0]), broken)
        self._starts = [0, *(found.end() for found in re.finditer("\n", self.flat))]
        self.line = lru_cache(maxsize=64)(self._line)  # one long line may hold many blocks

    def number_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _line(self, number: int) -> Line:
        start, last = self._starts[number], number + 1 == len(self._starts)
        end = len(self.flat) if last else self._starts[number + 1] - 1
        read = slice(start, min(end, start + LONGEST_LINE))
        flat = " ".join(self.flat[read].split()).lstrip("#•▶►▸◦▪‣ ")
        if _BULLET.match(flat):
            flat = flat[2:]
        return Line(start, end, self.text[read], flat)

    def line_at(self, offset: int) -> Line:
        return self.line(self.number_at(offset))

    def lines_after(self, offset: int, limit: int) -> Iterator[Line]:
        """Those below the line that holds `offset`, and that end by `limit`."""
        for number in range(self.number_at(offset) + 1, len(self._starts)):
            if self._starts[number] > limit or (line := self.line(number)).end > limit:
                return
            yield line

    def lines_before(self, offset: int, limit: int) -> Iterator[Line]:
        """Upwards from the line that holds `offset`, while they start at `limit` or later."""
        for number in range(self.number_at(offset) - 1, -1, -1):
            if self._starts[number] < limit:
                return
            yield self.line(number)


def _break(text: str, tag: re.Match[str]) -> str:
    at_the_end = text[tag.end() : tag.end() + 9].lstrip(" ").startswith("\n")
    return " " * (len(tag[0]) - 1) + (" " if at_the_end else "\n")
