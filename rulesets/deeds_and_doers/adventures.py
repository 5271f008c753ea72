"""Other games' monsters, saves, traps and treasure, in words. These rules are ours."""

from rulesets.deeds_and_doers.sheet import Sheet
from rulesets.engine import foreign_things
from rulesets.engine.foreign import AdventureRules, Check, Harm, Made, Score, StatBlock, Step
from rulesets.engine.threat import damage_of, difficulty_of, score_of, threat_of

RULE = (
    "Its numbers become a description: how many doers it is a match for, by its hit dice, "
    "whether it is hard to wound, and what it fights with."
)
_MATCHES = [
    (0.6, "A nuisance alone, and a danger only in numbers."),
    (1.6, "A fair match for one doer."),
    (3.5, "More than a match for one doer."),
    (6, "A danger to four doers."),
    (float("inf"), "Too much for the doers in a straight fight."),
]
_DEEDS: dict[Score, str] = {
    "str": "prevail by strength",
    "dex": "be quick and nimble",
    "con": "endure it",
    "int": "work it out",
    "wis": "keep a clear head",
    "cha": "win them over",
}
GRIEVOUS = 7  # damage


def foe(block: StatBlock) -> Made:
    threat = threat_of(block)
    blows = foreign_things.in_order(threat)
    weapons = ", ".join(dict.fromkeys(one.attack.name.lower() for one in blows))
    told = [
        next(words for below, words in _MATCHES if threat.level < below),
        "Hard to wound." if threat.armor_class >= 16 else "",
        f"Fights with: {weapons}." if weapons else "",
        block.description,
    ]
    sheet = Sheet(description=foreign_things.shortened(" ".join(filter(None, told))))
    attacks = [foreign_things.single_attack(blow) for blow in blows]
    return Made(sheet, [*attacks, *foreign_things.special_things(block)])


def _condition(harm: Harm, halved: bool = False) -> str:
    if "poison" in harm.text.lower() and not halved:
        return "poisoned"
    return ["", "hurt", "badly hurt"][1 + (damage_of(harm) >= GRIEVOUS) - halved]


def check(check: Check, harm: Harm | None) -> Step:
    deed = "notice what is hidden" if "perception" in check.against else _DEEDS[score_of(check)]
    deed += ", against long odds" if difficulty_of(check) >= 18 else ""
    risk = f"being {_condition(harm)}" if harm else check.against[:100] or "failure"
    return Step(f"A deed: {deed}", "call-deed", {"deed": deed, "risk": risk})


def harm(harm: Harm, halved: bool) -> Step | None:
    name = _condition(harm, halved)
    return Step(name, "add-condition", {"name": name}) if name else None


RULES = AdventureRules(
    rule=RULE,
    foe=foe,
    check=check,
    harm=harm,
    treasure=foreign_things.loot_as_found,
    dice_decide=False,
)
