"""The label that ties a place to its map: the 3 of "3. Vestry", or the F4 of "F4 Crypt"."""

import re
import unicodedata
from typing import NamedTuple

KEY = r"(?:[A-Z]{1,2}-?)?\d{1,4}(?:\.\d{1,2}(?!\d))?[a-zA-Z]?"
PLACE_WORD = r"(?i:area|room|location|scene|hex|cave|chamber|cell|zone|place|site)"
_KEYED = re.compile(
    rf"(?:(?P<word>{PLACE_WORD}|Encounter) #?|#)?[(\[]?"
    rf"(?P<label>{KEY}(?:(?:[-–]| ?[&/] ?| and |, ){KEY})?|[A-Z](?=[.):]| [-–—] ))"
    r"(?:(?P<mark>[.):\]]{1,2}(?= |$|[A-Z])| [-–—] |[–—]|$)| )[ \-–—]{0,3}(?P<name>.*)"
)
_DIE = re.compile(r"\d*[dD](?:4|6|8|10|12|20|66|100)")
_NUMBER = re.compile(r"(\D*)(\d+)")
_RANGE = re.compile(r"([A-Z]{0,2})(\d+)[-–]\1?(\d+)")
_LONGEST_RANGE = 20


class Key(NamedTuple):
    label: str
    name: str
    sure: bool  # "3. Vestry" is; "20 Sailors" and "D6 Rumours" need others like them

    @property
    def prefix(self) -> str:
        return found[1] if (found := _NUMBER.match(self.label)) else "letter"

    @property
    def number(self) -> int:
        found = _NUMBER.match(self.label)
        return int(found[2]) if found else ord(self.label[0]) - ord("A") + 1


def key_of(heading: str) -> Key | None:
    if not (found := _KEYED.fullmatch(heading)):
        return None
    label, name = found["label"], found["name"].strip()
    marked = found["mark"] is not None or bool(found["word"])
    if re.fullmatch(r"\d+[dD]\d*", label) and not marked:
        return None
    if not marked and name[:1].islower():
        return None
    lettered = label[0].isalpha()
    sure = not _DIE.fullmatch(label) and not label.isalpha() and (marked or lettered)
    return Key(re.sub(r"–| ?[&/] ?| and |, ", "-", label), name, sure or bool(found["word"]))


def labels_within(label: str) -> list[str]:
    """A text speaks of "16-17. Hall" as 16, or as 17."""
    found = _RANGE.fullmatch(label)
    if not found or not 0 < int(found[3]) - int(found[2]) <= _LONGEST_RANGE:
        return [label]
    numbers = range(int(found[2]), int(found[3]) + 1)
    return [label, *(f"{found[1]}{number}" for number in numbers)]


def comparable(label: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", label).upper()


def slug(name: str) -> str:
    composed = unicodedata.normalize("NFC", name[:400])  # macOS stores accents apart
    return "-".join(re.findall(r"[^\W_]+", composed.casefold()))[:40].strip("-")
