"""Other games' monsters, saves, traps and treasure. These rules are ours, and not the author's."""

import re
from functools import partial

from rulesets.d20_basic.sheet import ABILITIES, Fixed, Sheet
from rulesets.engine import foreign_things
from rulesets.engine.foreign import (
    AdventureRules,
    Check,
    Harm,
    Loot,
    Made,
    StatBlock,
    Step,
    Treasure,
)
from rulesets.engine.things import Thing, Use
from rulesets.engine.threat import (
    copper_of,
    dice_of_harm,
    difficulty_of,
    score_of,
    threat_of,
)

RULE = (
    "Its level is its hit dice, and it has half as many HP again. Defense is its ascending AC "
    "less 1, and it attacks at its own bonus plus 2; both rise by 1 for every two levels. "
    "Its attacks do the same damage."
)
_WEAPONS = {
    r"great|two-handed|battle ?axe|war ?hammer|halberd": ("melee", "2d6", "two-hands"),
    r"bow|sling": ("shot", "1d6", "two-hands"),
    r"dagger|spear": ("finesse", "1d6", "one-hand"),
    r"sword|axe|mace|hammer|club|flail|staff|scimitar": ("melee", "1d6", "one-hand"),
}


def foe(block: StatBlock) -> Made:
    threat = threat_of(block)
    level = max(1, round(threat.level))
    blows = foreign_things.in_order(threat)
    fixed = Fixed(
        max_hp=max(1, threat.hp * 3 // 2),
        defense=threat.armor_class - 1 + level // 2,
        attack=threat.bonus + 2 + level // 2,
        damage=blows[0].dice if threat.routine else None,
    )
    scores = {score: min(20, value) for score, value in block.scores.items()}
    attacks = [
        foreign_things.attack_thing(
            threat, blow, Use(attack="melee", damage=blow.dice), blow.bonus - threat.bonus
        )
        for blow in blows
    ]
    abilities = [*foreign_things.special_things(block, _save), *foreign_things.morale_things(block)]
    return Made(Sheet(level=level, sp=0, scores=scores, fixed=fixed), [*attacks, *abilities])


def _save(check: Check, harm: Harm | None) -> Use:
    damage = dice_of_harm(harm) if harm else ""
    return Use(save=score_of(check), difficulty=difficulty_of(check), damage=damage)


def check(check: Check, harm: Harm | None) -> Step:
    ability, target = score_of(check), max(1, min(100, difficulty_of(check)))
    words = f"{ABILITIES[ability]} against {target}"
    return Step(words, "call-check", {"ability": ability, "target": target})


def harm(harm: Harm, halved: bool) -> Step:
    dice = dice_of_harm(harm)
    if halved:
        return Step(f"half of {dice} damage", "damage", {"amount": f"floor(({dice})/2)"})
    return Step(f"{dice} damage", "damage", {"amount": dice})


def treasure(treasure: Treasure) -> Loot:
    silver = (copper_of(treasure) + 5) // 10
    things = [_working(one) for one in foreign_things.item_things(treasure)]
    return Loot(foreign_things.listed(things, f"{silver} sp" if silver else ""), silver, things)


def _working(thing: Thing) -> Thing:
    """A "+1 sword" gets its bonus, and a potion of healing is the game's own potion."""
    name = thing.name.lower()
    if re.fullmatch(r"potions?(?: of healing)?|healing potions?", name):
        return thing.model_copy(update={"name": "Potion"})
    if (plus := re.search(r"(?<![0-9])\+([1-5])\b", name)) is None:
        return thing
    bonus, made = int(plus[1]), partial(Thing, name=thing.name, quantity=thing.quantity)
    if "shield" in name:
        return made(slot="shield", bonuses={"defense": 1 + bonus})
    if re.search(r"armou?r|mail\b|leather|plate", name):
        worn = 1 if "leather" in name else 3
        return made(slot="armor", bonuses={"defense": worn + bonus})
    if "protection" in name:
        return made(bonuses={"defense": bonus, "saves": bonus})
    for words, (attack, damage, slot) in _WEAPONS.items():
        if re.search(words, name):
            use, bonuses = Use(attack=attack, damage=damage), {"attack": bonus, "damage": bonus}
            return made(slot=slot, use=use, bonuses=bonuses)
    return thing


RULES = AdventureRules(rule=RULE, foe=foe, check=check, harm=harm, treasure=treasure)
