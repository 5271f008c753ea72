"""Finding words in the GM's adventures, notes and encounters."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from pydantic import BaseModel

from sheets.adventures import texts
from sheets.adventures.reader.model import Section
from sheets.core.access import Sitting
from sheets.prep.services import prepared
from sheets.prep.state import listed_at

MAX_HITS = 50
MAX_WORDS = 10
AROUND = 60  # characters
_MARKUP = re.compile(r"\]\([^()\n]{0,300}\)|[*_>#|\[`\\]")
_ACCENTS = re.compile("[\u0300-\u036f]")


class Hit(BaseModel):
    id: str  # of the adventure, note or encounter
    name: str
    key: str
    heading: str
    before: str
    words: str
    after: str


def search(sitting: Sitting, query: str) -> list[Hit]:
    """The sections that hold every word, whatever its case and accents."""
    prepared.check_gm(sitting.table, sitting.seat)
    words = _folded(query[:200]).split()[:MAX_WORDS]
    return list(islice(_hits(sitting, words), MAX_HITS)) if words else []


def _hits(sitting: Sitting, words: list[str]) -> Iterator[Hit]:
    listed = [one for model in texts.MODELS.values() for one in listed_at(sitting.table)[model]]
    in_play = texts.in_play(sitting.table)
    for one in sorted(listed, key=lambda one: one != in_play):
        text = texts.find(sitting, one.id)
        for key, section in text.read.sections.items():
            heading = "" if key == texts.INTRODUCTION else section.heading
            plain = _plain(section)
            folded = _folded(f"{heading or text.name} {plain}")
            if all(word in folded for word in words):
                where = {"id": text.id, "name": text.name, "key": key, "heading": heading}
                yield Hit(**where, **_excerpt(plain, words))


def _plain(section: Section) -> str:
    return " ".join(_MARKUP.sub("", section.text.replace("|", " ")).split())


def _folded(text: str) -> str:
    """As long as the text itself, but for rare letters, so that an excerpt can be cut from that."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).lower().replace("’", "'")


def _excerpt(plain: str, words: list[str]) -> dict[str, str]:
    folded = _folded(plain)
    found = next((one for one in (" ".join(words), *words) if one in folded), "")
    start = folded.index(found)
    end = start + len(found)
    return {
        "before": ("…" if start > AROUND else "") + plain[max(0, start - AROUND) : start],
        "words": plain[start:end],
        "after": plain[end : end + AROUND] + ("…" if len(plain) > end + AROUND else ""),
    }
