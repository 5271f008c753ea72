"""The table's options: one ruling, and the house rules."""

from typing import Literal, TypeAlias

from pydantic import Field

from rulesets.engine.house import FightOptions, house_rule

Method: TypeAlias = Literal["seven", "4d6", "in-order", "array"]
ARRAY = [15, 14, 13, 12, 10, 8]
METHODS: dict[Method, str] = {
    "seven": "The best six of seven 3d6 (the author’s)",
    "4d6": "4d6 six times, dropping the lowest die",
    "in-order": "3d6 six times, in order",
    "array": f"No dice: {', '.join(map(str, ARRAY))}",
}


class Options(FightOptions):
    ties_hit: bool = Field(
        True,
        title="A total equal to Defense hits",
        description="Turn this off if an attack must beat Defense.",
    )
    critical_hits: bool = house_rule(
        False, "Critical hits", "On a natural 20, an attack’s damage dice are rolled twice."
    )
    fumbles: bool = house_rule(
        False,
        "Fumbles",
        "A natural 1 on an attack in a fight leaves you off balance: "
        "−2 Defense until your next turn.",
    )
    advantage: bool = house_rule(
        False,
        "Advantage",
        "An attack or a check may roll two d20s and keep the better, or with disadvantage the "
        "worse.",
    )
    bonus_hp: int = house_rule(
        0,
        "Bonus starting HP",
        "Every player character has this many more HP, from level 1 on.",
        ge=0,
        le=1000,
    )
    scores: Method = house_rule(
        "seven", "Rolling scores", "For new characters. One score still gains 2.", METHODS
    )
    levels_by_xp: bool = house_rule(
        False, "Levels by XP", "The GM awards XP, and each new level costs 1,000 × the present one."
    )
