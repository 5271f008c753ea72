"""Finds the dice in a book's prose, such as the `1d4+1 × 10` of "1d4+1 × 10 raiders"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rulesets.engine.notation.errors import DiceError
from rulesets.engine.notation.expression import parse
from rulesets.engine.notation.line import DIE_LETTERS

# With no count before it, a letter that runs on is a name: T6, D4rk.
_DIE = (
    rf"(?:(?:[0-9]{{1,3}}[d{DIE_LETTERS}]|[dк])(?:[0-9]{{1,5}}|%)|w(?:[468]|1[02]|20|100))"
    r"(?![0-9])(?:(?:k[hl]|d[lh])[0-9]{0,2}(?!\w))?"
)
_WHOLE = r"(?![0-9]|[.,/][0-9]|(?:st|nd|rd|th)\b)"
_NUMBER = rf"[0-9]{{1,7}}(?:,[0-9]{{3}}){{0,2}}{_WHOLE}"
# Only a multiplier has spaced thousands: "1d4+1 500 gp gems" holds two numbers.
_FACTOR = rf"(?:[0-9]{{1,3}}(?:[ .][05]00){{1,2}}{_WHOLE}|{_NUMBER})"
_SIGN, _TIMES = " ?[-+−–] ?", " ?[x×✕*] ?"
_SUM = rf"{_DIE}(?:{_SIGN}(?:{_DIE}|{_NUMBER})){{0,9}}"
_PRODUCT = rf"(?:\({_SUM}\)(?={_TIMES}[0-9])|{_SUM})(?:{_TIMES}(?:{_DIE}|{_FACTOR})){{0,2}}"
_LEADING = rf"{_NUMBER}(?: ?\+ ?|{_TIMES})"
_EXPRESSION = re.compile(
    rf"(?<!\w)(?:{_NUMBER}{_TIMES}\({_SUM}\)"
    rf"|(?:{_LEADING})?{_PRODUCT}(?:{_SIGN}(?:{_PRODUCT}|{_NUMBER})){{0,4}})",
    re.IGNORECASE,
)
# A multiplier takes in the whole sum before it: 1d4+1 × 10 is 20 to 50.
_MULTIPLIED_SUM = re.compile(
    rf"(?<![0-9])({_SUM})((?:{_TIMES}(?:{_DIE}|{_FACTOR}))*)", re.IGNORECASE
)
_RUNS_ON = re.compile(r"(?![cseg]p\b|pp\b|s\b)[^\W\d]", re.IGNORECASE)
_PLAIN = str.maketrans(
    dict.fromkeys("xX×✕", "*") | dict.fromkeys("−–", "-") | dict.fromkeys(" ,.", "")
)


class FoundDice(NamedTuple):
    start: int
    end: int
    words: str  # as the book has them
    expression: str  # for `parse`


def find_dice(prose: str) -> Iterator[FoundDice]:
    """From left to right. What cannot be rolled, such as d0, stays a word."""
    for found in _EXPRESSION.finditer(re.sub(r"[^\S\n]", " ", prose)):
        if not found[0][0].isdigit() and _RUNS_ON.match(prose, found.end()):
            continue
        formula = _MULTIPLIED_SUM.sub(_bracketed, found[0]).translate(_PLAIN)
        with suppress(DiceError):
            yield FoundDice(found.start(), found.end(), found[0], parse(formula).text)


def _bracketed(found: re.Match[str]) -> str:
    return f"({found[1]}){found[2]}" if found[2] else found[1]
