"""Words that the reader makes buttons of, in the terms of the game being played."""

import re
from collections.abc import Sequence
from typing import cast

from rulesets.engine import Ruleset
from rulesets.engine.conversion import convert_check, convert_harm
from rulesets.engine.foreign import Check, Harm, Score
from sheets.dungeons.generator.fights import Band
from sheets.dungeons.generator.outline import Outline

_BLANK = re.compile(r"\{(\w+)(?:(!)| ([a-z]+))?\}")
_QUALITIES = {
    "STR": "strength",
    "DEX": "agility",
    "CON": "toughness",
    "INT": "wits",
    "WIS": "good sense",
    "CHA": "charm",
}


def filled(text: str, outline: Outline, ruleset: Ruleset) -> str:
    """{villain} is one of the outline's words. {DEX} and {DEX stealth} are checks; {DEX!} hurts."""

    def fill(blank: re.Match[str]) -> str:
        name, pitch = blank[1], outline.order.pitch
        if name in _QUALITIES:
            return _check(
                ruleset, name, blank[3] or "", pitch.target, pitch.harm if blank[2] else ""
            )
        word = outline.words[name.lower()]
        return sentence(word) if name[0].isupper() else word

    return _BLANK.sub(fill, text)


def _check(ruleset: Ruleset, score: str, skill: str, target: int, dice: str) -> str:
    tested = f"{score} ({skill})" if skill else score
    meaning = f"{score} {target} or {dice} damage" if dice else f"DC {target} {tested} check"
    harm = Harm(text=f"{dice} damage", dice=dice, source="bx") if dice else None
    check = Check(meaning, cast(Score, score.lower()), against=skill, dc=target, source="bx")
    called, hurt = convert_check(ruleset, check, harm), harm and convert_harm(ruleset, harm)
    if called is None:
        return f"a test of {_QUALITIES[score]}{', or be hurt' if harm else ''}"
    words = called.words
    if harm:
        words += f"; on a failure, {hurt.words if hurt else 'hurt'}"
    return f'[{words}](#check "{meaning}")'


def foes(bands: Sequence[Band], villain: str = "") -> str:
    def counted(name: str, number: int) -> str:
        if name == villain:
            return name
        if number > 1:
            return f"{number} {name}es" if name.endswith("s") else f"{number} {name}s"
        return f"an {name}" if name[0] in "aeiou" else f"a {name}"

    words = " and ".join(counted(one.foe.name, one.number) for one in bands)
    if not any(one.foe.like for one in bands):
        return f"[{words}](#foes)"
    meaning = " and ".join(f"{one.number} {one.foe.like}" for one in bands)
    return f'[{words}](#foes "{meaning}")'


def loot(*things: str) -> str:
    words = f"{', '.join(things[:-1])} and {things[-1]}" if things[1:] else things[0]
    return f"[{words}](#loot)"


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]
