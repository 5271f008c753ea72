"""Other games' monsters, saves, traps and treasure. These rules are ours, and not the author's."""

from rulesets.engine import foreign_things
from rulesets.engine.foreign import AdventureRules, Check, Harm, Made, Score, StatBlock, Step
from rulesets.engine.threat import damage_of, difficulty_of, score_of, threat_of
from rulesets.super_clash_mini.checks import TASKS
from rulesets.super_clash_mini.sheet import Sheet, StatName

RULE = (
    "Its Force is 2, and 1 more for each hit die after the first, up to 12; one of half a hit die "
    "has 1. Its Grace is 2, or 3 with AC 16 or better, and its Brain is 1, or 2 if it is clever. "
    "Its main attack is a power."
)
_STATS: dict[Score, StatName] = {
    "str": "force",
    "con": "force",
    "dex": "grace",
    "int": "brain",
    "wis": "brain",
    "cha": "brain",
}
DAMAGE_A_POINT = 5


def foe(block: StatBlock) -> Made:
    threat = threat_of(block)
    blows = foreign_things.in_order(threat)
    sheet = Sheet(
        force=1 if threat.level <= 0.5 else min(12, 1 + round(threat.level)),
        grace=2 + (threat.armor_class >= 16),
        brain=1 + (block.scores.get("int", block.scores.get("wis", 10)) >= 14),
        powers=[one.attack.name for one in blows[:1]],
    )
    attacks = [foreign_things.attack_thing(threat, blow) for blow in blows]
    abilities = [*foreign_things.special_things(block), *foreign_things.morale_things(block)]
    return Made(sheet, [*attacks, *abilities])


def check(check: Check, harm: Harm | None) -> Step:
    stat, successes = _STATS[score_of(check)], 1 + (difficulty_of(check) > 15)
    words = f"{stat.title()} ({TASKS[successes]})"
    return Step(words, "call-check", {"stat": stat, "successes": successes})


def harm(harm: Harm, halved: bool) -> Step | None:
    points = min(4, max(1, round(damage_of(harm) / DAMAGE_A_POINT))) // (1 + halved)
    return Step(f"{points} damage", "damage", {"amount": points}) if points else None


RULES = AdventureRules(
    rule=RULE, foe=foe, check=check, harm=harm, treasure=foreign_things.loot_as_found
)
