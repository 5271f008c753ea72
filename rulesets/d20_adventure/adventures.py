"""Other games' monsters, saves, traps and treasure. These rules are ours, and not the author's."""

from math import ceil

from rulesets.d20_adventure.sheet import HERO, RollName, Sheet
from rulesets.d20_adventure.weapons import SIDES, CategoryName
from rulesets.engine import foreign_things
from rulesets.engine.foreign import AdventureRules, Check, Harm, Made, StatBlock, Step
from rulesets.engine.things import Use
from rulesets.engine.threat import damage_of, difficulty_of, scaled, score_of, threat_of

RULE = (
    "It has two and a half times its HP. Its challenge is half its hit dice, with 1 more for "
    "AC 17 or better, and its Fighting is 12 less its attack bonus. Its damage grows by a quarter "
    "for each hit die, up to two and a half times, and becomes hits of the nearest category."
)
MOST_HITS = 6  # for one attack of the source
STURDIER = 2.5  # a new hero here, than one of the old-school games
_MAGICAL = ("spell", "magic", "wand", "rod", "staff", "stave", "arcana", "history", "religion")


def _hits(damage: float) -> tuple[int, CategoryName]:
    """As few as can do this much."""
    times = min(MOST_HITS, max(1, ceil(damage / 7)))
    return times, min(SIDES, key=lambda name: abs((SIDES[name] + 1) / 2 - damage / times))


def foe(block: StatBlock) -> Made:
    threat = threat_of(block)
    heavier = min(STURDIER, 1 + threat.level / 4)
    attacks = []
    for blow in foreign_things.in_order(threat):
        times, category = _hits(blow.damage * heavier)
        use = Use(attack="fighting", times=times, damage=category if blow.damage else "")
        attacks.append(foreign_things.attack_thing(threat, blow, use))
    wits = max(5, 14 - int(threat.level / 2))
    sheet = Sheet(
        max_hp=round(threat.hp * STURDIER),
        fighting=max(4, 12 - threat.bonus),
        skill=wits,
        magic=wits,
        challenge=min(HERO, round(threat.level / 2) + (threat.armor_class >= 17)),
    )
    abilities = [*foreign_things.special_things(block, _save), *foreign_things.morale_things(block)]
    return Made(sheet, [*attacks, *abilities])


def _roll(check: Check) -> RollName:
    score = score_of(check)
    if any(word in check.against for word in _MAGICAL):
        return "magic"
    if score in ("str", "con"):
        return "fighting"
    resisted = "sav" in check.text.lower() and score != "dex"
    return "magic" if resisted else "skill"


def _save(check: Check, harm: Harm | None) -> Use:
    return Use(save=_roll(check), damage=_hits(damage_of(harm) * STURDIER)[1] if harm else "")


def check(check: Check, harm: Harm | None) -> Step:
    roll, modifier = _roll(check), max(-10, min(10, int((difficulty_of(check) - 13) / 2)))
    how = f", {abs(modifier)} {'harder' if modifier > 0 else 'easier'}" if modifier else ""
    return Step(f"{roll.title()} test{how}", "call-check", {"roll": roll, "modifier": modifier})


def harm(harm: Harm, halved: bool) -> Step:
    # An old-school trap is as deadly to these sturdier heroes only at twice its dice.
    old_school = harm.source in ("bx", "basic-fantasy")
    dice = scaled(harm, 2 * damage_of(harm)) if old_school else harm.dice
    if halved:
        return Step(f"half of {dice} damage", "damage", {"amount": f"floor(({dice})/2)"})
    return Step(f"{dice} damage", "damage", {"amount": dice})


RULES = AdventureRules(
    rule=RULE, foe=foe, check=check, harm=harm, treasure=foreign_things.loot_as_found
)
