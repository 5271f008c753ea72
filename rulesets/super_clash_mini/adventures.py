"""Other games' monsters, saves, traps and treasure. These rules are ours, and not the author's."""

from rulesets.engine import foreign_things
from rulesets.engine.foreign import AdventureRules, Check, Harm, Made, Score, StatBlock, Step
from rulesets.engine.things import Use
from rulesets.engine.threat import damage_of, difficulty_of, score_of, threat_of
from rulesets.super_clash_mini.checks import TASKS
from rulesets.super_clash_mini.sheet import Sheet, StatName

RULE = (
    "Its Force is 1 plus twice its hit dice, up to 20. Its Grace is 2, or 3 with AC 16 or better. "
    "Its Brain is 1, or 2 if it is clever. Each attack is a power that does 1 damage, once a turn."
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
        force=min(20, 1 + round(2 * threat.level)),
        grace=2 + (threat.armor_class >= 16),
        brain=1 + (block.scores.get("int", block.scores.get("wis", 10)) >= 14),
        powers=[one.attack.name for one in blows[:1]],
    )
    attacks = [
        foreign_things.single_attack(blow, Use(attack="force", damage="1" if blow.damage else ""))
        for blow in blows
    ]
    abilities = [*foreign_things.special_things(block, _save), *foreign_things.morale_things(block)]
    return Made(sheet, [*attacks, *abilities])


def _task(check: Check) -> tuple[StatName, int]:
    return _STATS[score_of(check)], 1 + (difficulty_of(check) > 15)


def _points(harm: Harm) -> int:
    return min(4, max(1, round(damage_of(harm) / DAMAGE_A_POINT)))


def _save(check: Check, harm: Harm | None) -> Use:
    stat, successes = _task(check)
    return Use(save=stat, difficulty=successes, damage=str(_points(harm)) if harm else "")


def check(check: Check, harm: Harm | None) -> Step:
    stat, successes = _task(check)
    words = f"{stat.title()} ({TASKS[successes]})"
    return Step(words, "call-check", {"stat": stat, "successes": successes})


def harm(harm: Harm, halved: bool) -> Step | None:
    points = _points(harm) // (1 + halved)
    return Step(f"{points} damage", "damage", {"amount": points}) if points else None


RULES = AdventureRules(
    rule=RULE, foe=foe, check=check, harm=harm, treasure=foreign_things.loot_as_found
)
