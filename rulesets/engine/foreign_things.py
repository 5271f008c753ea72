"""A foreign monster's attacks and abilities, and a hoard's contents, as things."""

import re
from collections.abc import Callable
from typing import Any

from rulesets.engine.fields import clean_line
from rulesets.engine.foreign import Check, Coin, Harm, Loot, Source, Special, StatBlock, Treasure
from rulesets.engine.stat_blocks.pieces import DICE, dice_of
from rulesets.engine.thing import MAX_QUANTITY, MAX_TIMES, Thing, Use
from rulesets.engine.threat import Blow, Threat

SaveAgainst = Callable[[Check, Harm | None], Use]
COINS: dict[Coin, str] = {
    "pp": "Platinum pieces",
    "gp": "Gold pieces",
    "ep": "Electrum pieces",
    "sp": "Silver pieces",
    "cp": "Copper pieces",
}
_SCORE = "(Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma)"
_SAVE = re.compile(rf"DC ([0-9]{{1,2}}) {_SCORE} saving|{_SCORE} Saving Throw: DC ([0-9]{{1,2}})")


def shortened(text: str, most: int = 2000) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _ability(name: str, description: str, **more: Any) -> Thing:
    if daily := re.search(r"\(([1-9])/Day", name, re.I):
        more |= {"uses": int(daily[1]), "recharge": "night"}
    elif "(Recharge" in name:
        more |= {"uses": 1, "recharge": "scene"}
    name = shortened(clean_line(name) or "Traits", 80)
    return Thing(kind="ability", name=name, description=shortened(description), **more)


def in_order(threat: Threat) -> list[Blow]:
    """The attacks of its most harmful turn come first."""
    return sorted(threat.blows, key=lambda one: one not in threat.routine)


def attack_thing(threat: Threat, blow: Blow, use: Use | None = None, bonus: int = 0) -> Thing:
    """`use` need only say how it attacks and hurts; the rest follows from the routine."""
    if use is None:
        return single_attack(blow)
    times = min(MAX_TIMES, use.times * blow.attack.times)
    together = len(threat.routine) > 1 and blow in threat.routine
    thing = single_attack(blow, use.model_copy(update={"times": times, "together": together}))
    thing.bonuses = {"attack": bonus} if bonus else {}
    return thing


def single_attack(blow: Blow, use: Use | None = None) -> Thing:
    """For a game in which a foe attacks once, however many claws it has."""
    effect = blow.attack.effect
    return _ability(blow.attack.name, effect[:1].upper() + effect[1:], use=use, icon="swords")


def special_things(block: StatBlock, save: SaveAgainst | None = None) -> list[Thing]:
    """Each named ability, and one more for all that has no name."""
    things = [
        _ability(one.name, one.text, use=_use_of(one, block.source, save))
        for one in block.specials
        if one.name
    ]
    unnamed = "\n".join(one.text for one in block.specials if not one.name)
    return [*things, *([_ability("", unnamed)] if unnamed else [])]


def _use_of(special: Special, source: Source, save: SaveAgainst | None) -> Use | None:
    if save is None or (found := _SAVE.search(special.text)) is None:
        return None
    score: Any = (found[2] or found[3])[:3].lower()
    check = Check(found[0], score, dc=int(found[1] or found[4]), source=source)
    after = special.text[found.end() :]
    rolled = DICE.search(after)
    harm = None
    if rolled and "damage" in after[rolled.end() : rolled.end() + 30]:
        harm = Harm(rolled[0], dice_of(rolled), source, "half" in after.lower())
    several = re.search(r"\b(?:each|every|all) (?:creature|enem)", special.text, re.I)
    more = {
        "targets": "several" if several else "one",
        "on_save": "half" if harm and harm.half_on_success else "none",
    }
    return save(check, harm).model_copy(update=more)


def morale_things(block: StatBlock) -> list[Thing]:
    """A 7 is the usual morale, on 2d6."""
    if block.morale in (None, 7):
        return []
    assert block.morale is not None
    name = "Fearless" if block.morale >= 12 else "Steady" if block.morale > 7 else "Timid"
    return [_ability(name, "", bonuses={"morale": block.morale - 7})]


def item_things(treasure: Treasure) -> list[Thing]:
    named = ((clean_line(name), number) for name, number in treasure.items)
    return [
        Thing(name=shortened(name[0].upper() + name[1:], 80), quantity=min(number, MAX_QUANTITY))
        for name, number in named
        if name and number > 0
    ]


def loot_as_found(treasure: Treasure) -> Loot:
    """For a game that counts no money: each kind of coin is a stack like any other."""
    coins = [
        Thing(name=name, icon="coins", quantity=min(number, MAX_QUANTITY))
        for coin, name in COINS.items()
        if (number := treasure.coins.get(coin, 0)) > 0
    ]
    things = [*coins, *item_things(treasure)]
    return Loot(listed(things), things=things)


def listed(things: list[Thing], money: str = "") -> str:
    names = [one.name if one.quantity == 1 else f"{one.name} × {one.quantity}" for one in things]
    return ", ".join(filter(None, [money, *names]))
