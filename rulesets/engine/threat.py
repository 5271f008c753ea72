"""One scale for the monsters and traps of every source: that of the old-school games.

On it a new hero has about 5 HP and a sword does 1d8. A ruleset converts from this scale alone.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rulesets.engine.foreign import Attack, Check, Coin, Harm, Score, Source, StatBlock, Treasure
from rulesets.engine.notation import DiceError
from rulesets.engine.odds import OddsTooCostly, distribution

HIT_DIE = 4.5
_SAVES: dict[Score, tuple[str, ...]] = {
    "con": ("poison", "death", "doom", "disease", "paraly", "petrif", "stone", "hold", "fortitude"),
    "dex": ("breath", "blast", "wand", "ray", "reflex", "acrobat", "stealth", "sleight", "thieves"),
    "wis": ("spell", "magic", "rod", "stave", "staff", "fear", "charm", "will", "perception"),
    "str": ("athletic", "open door"),
    "int": ("arcana", "history", "investigation", "nature", "religion"),
    "cha": ("deception", "intimidation", "performance", "persuasion"),
}
_SCALES: dict[Source, str] = {
    "5e": "A 5e monster is first scaled down, to about a third of its HP, half its damage and "
    "3 less to hit, with hit dice to match.",
    "cairn": "A Cairn monster’s STR above 10 first adds to its HP, and its Armor becomes AC.",
}
_PLAIN_SUM = re.compile(r"[0-9]{1,4}(?:d[0-9]{1,4})?(?:[+-][0-9]{1,4}(?:d[0-9]{1,4})?){0,20}")
_COPPER: dict[Coin, int] = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 500}


class Blow(NamedTuple):
    attack: Attack
    damage: float  # of one hit, on average
    bonus: int

    @property
    def dice(self) -> str:
        """The source's own, where they are on our scale already."""
        same = self.damage == average(self.attack.dice or "0")
        return self.attack.dice if same else dice_near(self.damage)


class Threat(NamedTuple):
    level: float  # in hit dice: a goblin is a little under 1, and an ogre about 4
    hp: int
    armor_class: int  # ascending
    blows: Sequence[Blow]  # every attack
    routine: Sequence[Blow]  # those of its most harmful turn

    @property
    def damage(self) -> float:
        """In a turn in which every attack hits."""
        return _total(self.routine)

    @property
    def bonus(self) -> int:
        return max((one.bonus for one in self.routine), default=int(self.level))


def _total(blows: Sequence[Blow]) -> float:
    return sum(one.damage * one.attack.times for one in blows)


@lru_cache(maxsize=1024)
def average(dice: str) -> float:
    if _PLAIN_SUM.fullmatch(dice):  # exact odds would be slow for a bestiary
        terms = re.findall(r"([+-]?[0-9]+)(?:d([0-9]+))?", dice)
        return max(0.0, sum(int(count) * (int(sides or 1) + 1) / 2 for count, sides in terms))
    try:
        return float(sum(max(0, total) * chance for total, chance in distribution(dice).items()))
    except (DiceError, OddsTooCostly):
        return 0.0


def threat_of(block: StatBlock) -> Threat:
    hp, weight, shift = float(block.hp), 1.0, 0
    if block.source == "5e":
        hp, weight, shift = hp / 3 + 1.5, 0.5, -3
    elif block.source == "cairn":
        weight = 2 if any(one.name == "Detachment" for one in block.specials) else 1
        hp = weight * (hp + 2 * max(0, block.scores.get("str", 10) - 10))
    level = hp / HIT_DIE if block.hit_dice is None else block.hit_dice
    if block.challenge is not None:  # or a harmless horse would outrank a ghoul
        level = min(level, 1.5 * block.challenge + 1.5)
    blows = [
        Blow(
            one,
            max(1, weight * average(one.dice)) if one.dice else 0,
            min(12, int(level)) if one.bonus is None else max(0, one.bonus + shift),
        )
        for one in (*block.attacks, *_spells(block))
    ]
    routines: dict[int, list[Blow]] = {}
    for blow in blows:
        if blow.damage:
            routines.setdefault(blow.attack.routine, []).append(blow)
    armor_class = 12 + 2 * block.armor if block.armor_class is None else block.armor_class
    routine = max(routines.values(), key=_total, default=[])
    return Threat(level, max(1, round(hp)), armor_class, blows, routine)


def scale_in_words(block: StatBlock) -> str:
    """The numbers that a game's rule starts from, where they are not those of the block."""
    if block.source not in _SCALES:
        return ""
    threat = threat_of(block)
    return (
        f"{_SCALES[block.source]} So this foe counts as having {threat.hp} HP, "
        f"{round(threat.level, 1):g} hit dice, AC {threat.armor_class} and {threat.bonus:+} to hit,"
        " and the rest starts from those numbers."
    )


def _spells(block: StatBlock) -> list[Attack]:
    """A 5e caster's threat is in spells that its block only names, so its challenge stands in."""
    if not block.challenge or not any("Spellcasting" in one.name for one in block.specials):
        return []
    usual = 3 + 4 * block.challenge
    if (
        block.challenge < 1
        or sum(average(one.dice or "0") * one.times for one in block.attacks) > usual * 0.7
    ):
        return []
    return [Attack("Spell", dice_near(usual), bonus=4 + int(block.challenge) // 2, routine=-1)]


def damage_of(harm: Harm) -> float:
    """A trap's average damage on our scale. New heroes of 5e and Cairn can take twice as much."""
    return average(harm.dice) / (2 if harm.source in ("5e", "cairn") else 1)


def dice_of_harm(harm: Harm) -> str:
    """As written, where that is on our scale already."""
    return scaled(harm, damage_of(harm))


def scaled(harm: Harm, damage: float) -> str:
    """Its amount, changed to have this average. A plain number stays one."""
    if damage == average(harm.dice):
        return harm.dice
    return str(max(1, int(damage))) if harm.dice.isdecimal() else dice_near(damage)


def dice_near(damage: float) -> str:
    """Plain dice whose average is within half a point of this, or within one for a large one."""
    if damage < 7:
        return (
            "1",
            "1d2",
            "1d3",
            "1d4",
            "1d4",
            "1d6",
            "1d6",
            "1d8",
            "1d8",
            "1d10",
            "1d10",
            "1d12",
        )[min(11, max(0, round(2 * damage) - 2))]
    count = min(100, int(damage / 3.5))
    rest = min(1000, round(damage - 3.5 * count))
    return f"{count}d6+{rest}" if rest else f"{count}d6"


def score_of(check: Check) -> Score:
    """The score that a check names, or the one that best meets what it is against."""
    meant = (score for score, words in _SAVES.items() if any(w in check.against for w in words))
    wise = any(word in check.against for word in ("insight", "survival", "medicine", "animal"))
    return check.score or next(meant, "wis" if wise else "dex")


def difficulty_of(check: Check) -> int:
    """The number to reach on a d20 with a small bonus. A save that names none is a 13."""
    return (13 if check.dc is None else check.dc) - check.modifier


def copper_of(treasure: Treasure) -> int:
    worth = {**_COPPER, "pp": 1000} if treasure.source == "5e" else _COPPER
    return sum(worth[coin] * number for coin, number in treasure.coins.items())
