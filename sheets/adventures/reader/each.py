"""Treasure that comes once for each of several, as in "four goblins carry 2d6 sp each"."""

import re

from sheets.adventures.reader.words import COUNT, amount_of, listed, singular

EACH_AFTER = re.compile(r" (?:each|apiece)\b", re.I)
_EACH = re.compile(r"\b(?:each|apiece)\b(?! other)", re.I)
_EACH_OF = re.compile(rf"\beach of (?:the )?({COUNT}) ", re.I)
_LEADING_COUNT = re.compile(rf"\W*(?:\w+: )?(?:the |there are )?({COUNT}) ", re.I)
_THINGS = listed("things")


def says_each(words: str) -> bool:
    return bool(_EACH.search(words))


def holders_in(sentence: str) -> int | None:
    """How many have it, where the sentence counts them and speaks of no others."""
    if not (found := _EACH_OF.search(sentence)):
        if not (found := _LEADING_COUNT.match(sentence)):
            return None
        rest = re.findall(r"\w+", sentence[found.end() :].lower())
        plurals = [word for word in rest if singular(word) != word]
        others = [word for word in plurals[1:] if singular(word) not in _THINGS]
        if others or not plurals or plurals[0] not in rest[:3] or any(map(amount_of, rest)):
            return None
    amount = amount_of(found[1]) or ""
    return int(amount) if amount.isdecimal() and 1 < int(amount) <= 100 else None
