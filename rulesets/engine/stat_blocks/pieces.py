"""Dice, numbers and lists, as every style of stat block writes them."""

import re
from typing import NamedTuple

from rulesets.engine.fields import clean_line

DICE = re.compile(
    r"(?<![\w/])([0-9]{0,2})d([0-9]{1,3})(?![0-9])(?: ?([+-]) ?([0-9]{1,3})(?![0-9d]))?", re.I
)
_RANGE = re.compile(r"(?<![\w/])([0-9]{1,2}) ?- ?([0-9]{1,3})(?!\w)")
_FLAT = re.compile(r"\s*([0-9]{1,3})(?![\w/'’%])(?:\s*(?:hp|points?|hit points?|damage))?", re.I)
MOST_ATTACKS = 12
MOST_SPECIALS = 30


class Damage(NamedTuple):
    dice: str
    rest: str  # the words around it


def dice_of(found: re.Match[str]) -> str:
    count, sides, sign, bonus = found.groups()
    rolled = f"{max(1, int(count or 1))}d{min(100, max(1, int(sides)))}"
    return f"{rolled}{sign}{int(bonus)}" if sign else rolled


def damage_in(words: str) -> Damage:
    """From "1d6 + poison", "2-8" or "1"."""
    if found := DICE.search(words):
        dice = dice_of(found)
    elif (found := _RANGE.search(words)) and 0 < int(found[1]) < int(found[2]) <= 100:
        low, high = int(found[1]), int(found[2])
        dice = f"{low}d{high // low}" if high % low == 0 else f"1d{high - low + 1}+{low - 1}"
    elif found := _FLAT.match(words):
        dice = str(int(found[1]))
    else:
        return Damage("", words.strip())
    return Damage(dice, " ".join(f"{words[: found.start()]} {words[found.end() :]}".split()))


def split_outside_parentheses(words: str, separator: re.Pattern[str]) -> list[tuple[str, str]]:
    """Each part, with the separator that came before it."""
    parts, start, before, depth, counted = [], 0, "", 0, 0
    for found in separator.finditer(words):
        passed, counted = words[counted : found.start()], found.start()
        depth = max(0, depth + passed.count("(") - passed.count(")"))
        if not depth:
            parts.append((before, words[start : found.start()].strip()))
            start, before = found.end(), found[0].strip(" ,").lower()
    return [one for one in (*parts, (before, words[start:].strip())) if one[1]]


def end_of_sentence(flat: str, start: int, end: int) -> int:
    """Where numbers that run on in a line stop: at a full stop, or where their brackets close."""
    depth = 0
    for found in re.compile(r"[()]|(?<!\bvs)(?<!\bft)(?<!\bNo)\.(?=\s|$)").finditer(
        flat, start, end
    ):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if depth < 0 or (found[0] == "." and not depth):
            return found.end()
    return end


def capitalised(name: str) -> str:
    name = clean_line(name)[:60].strip()
    return name[:1].upper() + name[1:]
