"""The ways in which a character can spend a turn attacking, as a forecast sees them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rulesets.d20_basic import numbers
from rulesets.d20_basic.numbers import SAVE_TARGET, Character, Weapon
from rulesets.engine import Dice, add_up
from rulesets.engine.forecast import quick_roller
from rulesets.engine.odds import OddsTooCostly, distribution
from rulesets.engine.things import Thing, Use, bonuses


class Blow(NamedTuple):
    bonus: int
    dice: str
    roll: Callable[[Dice], int]
    extra: int  # on the damage
    shot: bool = False  # it spends ammunition
    limit: str = ""  # the id of the thing whose uses it spends, on the first of its blows
    save: Use | None = None

    @property
    def save_target(self) -> int:
        difficulty = self.save.difficulty if self.save else None
        return SAVE_TARGET if difficulty is None else difficulty


Plan = Sequence[Blow]  # one turn's attacks


def counted_things(character: Character) -> list[Thing]:
    """Without the conditions that are about to run out."""
    lasting = [one.thing for one in character.conditions if one.thing and one.until is None]
    return [*character.things, *lasting]


def _is_attack(thing: Thing) -> bool:
    ready = thing.equipped or not thing.can_be_equipped
    return bool(ready and thing.use and thing.use.attack and thing.use.damage)


def left_out(character: Character) -> list[str]:
    names = [one.thing.name for one in character.conditions if one.thing and one.until]
    for thing in counted_things(character):
        use = thing.use
        if thing.can_be_equipped and not thing.equipped:
            names.append(f"{thing.name} (put away)")
        elif use and _is_attack(thing):
            if use.condition or use.healing or use.targets == "several":
                names.append(f"{thing.name} (all but its damage to one target)")
        elif thing.is_usable:
            names.append(f"{thing.name} (its use)" if thing.bonuses else thing.name)
        elif thing.kind != "item" and not thing.bonuses:
            names.append(thing.name)
    return names


def _with_weapon(weapon: Weapon) -> Plan:
    roll = quick_roller(weapon.damage)
    return [Blow(weapon.bonus.total, weapon.damage, roll, weapon.extra.total, weapon.ranged)]


def _with_thing(character: Character, held: list[Thing], thing: Thing) -> list[Blow]:
    use = thing.use or Use()
    blow = Blow(
        numbers.thing_attack_bonus(character.data, held, thing).total,
        use.damage,
        quick_roller(use.damage),
        add_up(bonuses(held, "damage", using=thing)).total,
        shot=use.attack == "shot",
        save=use if use.save else None,
    )
    return [blow._replace(limit=thing.id if thing.uses else ""), *[blow] * (use.times - 1)]


def _melee_weapon(character: Character, held: list[Thing]) -> Weapon:
    sheet = character.data
    by_readiness = sorted(sheet.items, key=lambda item: not item.equipped)
    melee = [item for item in by_readiness if item.does.damage and not item.does.ranged]
    natural = sheet.fixed and sheet.fixed.damage
    if not melee or (natural and not melee[0].equipped):
        return numbers.unarmed(sheet, held)
    return numbers.as_weapon(sheet, melee[0], held=held)


def _worth(plan: Plan, defense: int) -> float:
    def average(blow: Blow) -> float:
        try:
            chances = distribution(blow.dice)
        except OddsTooCostly:
            return 0
        return float(sum(max(0, total + blow.extra) * p for total, p in chances.items()))

    return sum(float(numbers.hit_chance(one.bonus, defense, True)) * average(one) for one in plan)


def plans(character: Character, defense: int) -> list[Plan]:
    """The first that can be paid for is taken, and the last costs nothing.

    Things come before a weapon if they do more damage, on average, against that Defense.
    """
    held = counted_things(character)
    first = numbers.ready_weapons(character.data, held)[0]
    weapons = [_with_weapon(first)] * first.ranged + [_with_weapon(_melee_weapon(character, held))]
    attacks = [one for one in held if _is_attack(one)]
    if not attacks:
        return weapons
    own: list[Plan] = [_with_thing(character, held, one) for one in attacks]
    together = [one for one in attacks if one.use and one.use.together]
    for group in (together, [one for one in together if one.uses is None]):
        own.append([blow for one in group for blow in _with_thing(character, held, one)])
    ordered = list(weapons)
    for plan in filter(None, own):
        worth = _worth(plan, defense)
        worse = (at for at, other in enumerate(ordered) if _worth(other, defense) < worth)
        if (at := next(worse, None)) is not None:
            ordered.insert(at, plan)
    return ordered
