"""Which of a 5e monster's entries are attacks, and which of those it makes in one turn."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulesets.engine.foreign import Attack, Special
from rulesets.engine.stat_blocks.pieces import DICE, MOST_ATTACKS, capitalised, dice_of
from rulesets.engine.threat import average

_BONUS = re.compile(r"Attack(?: Roll)?: ?([+-] ?[0-9]{1,2})|([+-][0-9]{1,2}) to hit(?! with)", re.I)
_SAVE = re.compile(r"Saving Throw: DC ([0-9]{1,2})")
_DAMAGE = r"(?:([0-9]{1,3})(?![0-9d]) ?)?(?:\(?([0-9]{0,2}d[0-9 +-]{1,12})\)?)? ?(?:[a-z]+ )?damage"
_HIT = re.compile(rf"(?:Hit|Failure): ?{_DAMAGE}", re.I)
_PLUS = re.compile(rf",? plus {_DAMAGE}", re.I)
_COUNTS = {"a": 1, "one": 1, "uses": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = "|".join(_COUNTS)


def _dice(found: re.Match[str]) -> str:
    rolled = DICE.search(found[2] or "")
    return dice_of(rolled) if rolled else str(int(found[1] or 0))


def as_attack(entry: Special) -> Attack | None:
    words = entry.text.replace("−", "-").replace("–", "-")
    if aimed := _BONUS.search(words[:120]):
        bonus = int((aimed[1] or aimed[2]).replace(" ", ""))
    elif (save := _SAVE.search(words[:60])) and "(" not in entry.name and _HIT.search(words):
        bonus = int(save[1]) - 8  # as a DC is made; it can do this every turn
    else:
        return None
    if hit := _HIT.search(words):
        plus = _PLUS.match(words, hit.end())
        dice = f"{_dice(hit)}+{_dice(plus)}" if plus else _dice(hit)
        effect = words[(plus or hit).end() :]
    elif "Hit:" not in words and (rolled := DICE.search(words)):
        dice, effect = dice_of(rolled), ""
    else:
        dice, effect = "", words.partition("Hit:")[2]
    effect = re.sub(r"^[ ,.]*(?:and )?", "", effect)
    return Attack(capitalised(entry.name), "" if dice == "0" else dice, bonus=bonus, effect=effect)


def in_routines(attacks: Sequence[Attack], multiattack: str, melee: Sequence[bool]) -> list[Attack]:
    """Those that Multiattack names make one routine, and each of the rest is an alternative."""
    attacks = attacks[:MOST_ATTACKS]
    first_choice = re.split(r"\bor\b|\breplace\b", multiattack, flags=re.I)[0]
    times = {}
    for at, attack in enumerate(attacks):
        name = re.escape(attack.name.partition(" (")[0].removesuffix("s"))
        said = rf"\b({_COUNT}) (?:(?:attacks? )?with (?:its|his|her|their) )?{name}"
        if found := re.search(said, first_choice, re.I):
            times[at] = _COUNTS[found[1].lower()]
    unnamed = re.search(rf"\b({_COUNT}) (?:\w+ )?attacks", multiattack, re.I)
    if not times and unnamed and attacks:
        best = max(
            range(len(attacks)), key=lambda at: (melee[at], average(attacks[at].dice or "0"))
        )
        times[best] = _COUNTS[unnamed[1].lower()]
    return [
        replace(one, times=times[at]) if at in times else replace(one, routine=at + 1)
        for at, one in enumerate(attacks)
    ]
