"""Other games' monsters, saves, traps and treasure. These rules are ours, and not the author's."""

from math import ceil

from rulesets.card_rpg.cards import STATUS_FOR, AfflictionName
from rulesets.card_rpg.sheet import FoeState, Sheet
from rulesets.card_rpg.skills import SkillName
from rulesets.card_rpg.state import USUAL
from rulesets.engine import foreign_things
from rulesets.engine.foreign import AdventureRules, Check, Harm, Made, Score, StatBlock, Step
from rulesets.engine.things import Inflicted, Thing, Use
from rulesets.engine.threat import Blow, damage_of, difficulty_of, score_of, threat_of

RULE = (
    "Its target is 4 plus half its hit dice, from 3 to 9. It takes three successes for every five "
    "hit dice, up to 6. It has a Resistance card from 7 hit dice, and two from 10. "
    "Each attack deals an Injury, or the status that its words name."
)
GRIEVOUS = 10  # damage, at which a trap deals two injuries
_SKILL_FOR_WORD: dict[str, SkillName] = {
    "perception": "observe",
    "investigation": "observe",
    "insight": "deceive",
    "deception": "deceive",
    "stealth": "stealth",
    "thieves": "pick locks",
    "lock": "pick locks",
    "sleight": "mechanisms",
    "intimidation": "intimidate",
    "medicine": "medicine",
    "nature": "nature",
    "survival": "survival",
    "animal": "animal handling",
    "swim": "swim",
}
_SKILL_FOR_SCORE: dict[Score, SkillName] = {
    "str": "climb",
    "dex": "jump",
    "con": "survival",
    "int": "knowledge",
    "wis": "conviction",
    "cha": "persuade",
}
_STATUS_FOR_WORD: dict[str, AfflictionName] = {
    "poison": "poison",
    "venom": "poison",
    "disease": "illness",
    "fear": "fear",
    "frighten": "fear",
    "curse": "curse",
    "petrif": "curse",
    "charm": "enchantment",
    "paraly": "enchantment",
    "psychic": "psychological",
}


def _status(words: str) -> AfflictionName:
    return next((one for word, one in _STATUS_FOR_WORD.items() if word in words.lower()), "injury")


def _deals(words: str, injuries: int = 1) -> Use:
    if (kind := _status(words)) == "injury":
        return Use(damage=str(injuries))
    return Use(condition=Inflicted(name=STATUS_FOR[kind].name))


def _attack(blow: Blow) -> Thing:
    use = _deals(blow.attack.effect).model_copy(update={"attack": "violence"})
    return foreign_things.single_attack(blow, use)


def _save(check: Check, harm: Harm | None) -> Use:
    use = _deals(harm.text, _injuries(harm)) if harm else Use()
    target = USUAL.targets[_target(check).title()]
    return use.model_copy(update={"save": _skill(check), "difficulty": target})


def foe(block: StatBlock) -> Made:
    threat = threat_of(block)
    level = threat.level
    numbers = FoeState(
        target=3 if level <= 0.5 else min(9, 4 + int(level / 2 + 0.4)),
        successes=min(6, max(1, ceil(level * 0.6 - 0.25))),
        resistance=(level >= 7) + (level >= 10),
    )
    attacks = [_attack(blow) for blow in foreign_things.in_order(threat)]
    return Made(Sheet(foe=numbers), [*attacks, *foreign_things.special_things(block, _save)])


def _skill(check: Check) -> SkillName:
    named = (skill for word, skill in _SKILL_FOR_WORD.items() if word in check.against)
    return next(named, _SKILL_FOR_SCORE[score_of(check)])


def _target(check: Check) -> str:
    dc = difficulty_of(check)
    return "easy" if dc <= 10 else "tricky" if dc <= 15 else "hard" if dc <= 20 else "heroic"


def _injuries(harm: Harm) -> int:
    return 1 + (damage_of(harm) >= GRIEVOUS)


def check(check: Check, harm: Harm | None) -> Step:
    skill, target = _skill(check), _target(check)
    return Step(f"{skill.title()}, {target}", "call-check", {"skill": skill, "target": target})


def harm(harm: Harm, halved: bool) -> Step | None:
    injuries = _injuries(harm) - halved
    if not injuries:
        return None
    if (kind := _status(harm.text)) != "injury":
        return Step(STATUS_FOR[kind].name, "afflict", {"kind": kind})
    return Step("an Injury" if injuries == 1 else "two Injuries", "damage", {"amount": injuries})


RULES = AdventureRules(
    rule=RULE, foe=foe, check=check, harm=harm, treasure=foreign_things.loot_as_found
)
