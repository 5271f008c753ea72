"""What follows from an adventurer's stats and items, and the chance of each roll."""

from fractions import Fraction
from typing import NamedTuple

from rulesets.engine import Sum, add_up
from rulesets.mini_quest.chart import StatName, Strength, strength
from rulesets.mini_quest.grid import distance
from rulesets.mini_quest.state import Adventurer, Monster, Run


class Chances(NamedTuple):
    hit: Fraction
    be_hit: Fraction
    go_first: Fraction


def _in_off_hand(adventurer: Adventurer, kind: str) -> bool:
    item = adventurer.using("off")
    return item is not None and item.kind == kind


def _rolling(adventurer: Adventurer, stat: StatName) -> list[tuple[str, int]]:
    """What a stat adds to a roll."""
    parts = [(stat.title(), getattr(adventurer, stat))]
    if stat == "precognition" and _in_off_hand(adventurer, "book"):
        parts.append(("book", 1))
    if (armor := adventurer.using("body")) and stat in armor.gear.hinders:
        parts.append((armor.kind, -1))
    return parts


def attack_stat(adventurer: Adventurer) -> StatName:
    """A dagger takes whichever of its stats rolls better."""
    stats = adventurer.weapon.gear.stats
    return max(stats, key=lambda stat: add_up(_rolling(adventurer, stat)).total)


def attack(adventurer: Adventurer) -> Sum:
    weapon = adventurer.weapon
    return add_up(
        [
            *_rolling(adventurer, attack_stat(adventurer)),
            (weapon.kind, weapon.gear.attack),
            ("magic", weapon.magic),
            ("off-hand dagger", int(_in_off_hand(adventurer, "dagger"))),
        ]
    )


def damage(adventurer: Adventurer) -> int:
    weapon = adventurer.weapon
    return 2 if weapon.kind == "wand" and _in_off_hand(adventurer, "book") else weapon.gear.damage


def defence(adventurer: Adventurer) -> Sum:
    parts = [("", 2), ("Grace", adventurer.grace)]
    for item in adventurer.items:
        if item.slot and item.gear.defence:
            parts += [(item.kind, item.gear.defence), ("magic", item.magic)]
    return add_up(parts)


def initiative(adventurer: Adventurer) -> Sum:
    totals: dict[str, int] = {}
    for label, amount in [*_rolling(adventurer, "precognition"), *_rolling(adventurer, "grace")]:
        totals[label] = totals.get(label, 0) + amount
    return add_up(totals.items())


def chance_over(bonus: int, number: int) -> Fraction:
    """That a d6 plus the bonus is more than the number."""
    return Fraction(min(6, max(0, 6 + bonus - number)), 6)


def chances(adventurer: Adventurer, foe: Strength) -> Chances:
    return Chances(
        hit=chance_over(attack(adventurer).total, foe.defence),
        be_hit=chance_over(foe.attack, defence(adventurer).total),
        go_first=chance_over(initiative(adventurer).total, foe.defence - 1),
    )


def foe_here(run: Run) -> Strength:
    """The monsters in this room or, once it is clear, those of this floor."""
    return strength(run.floor, boss=run.here.kind == "boss" and bool(run.here.monsters))


def can_hit(run: Run) -> bool:
    return attack(run.adventurer).total + 6 > foe_here(run).defence


def nearest_first(run: Run) -> list[Monster]:
    """Of two as near, the wounded one comes first."""
    return sorted(run.here.monsters, key=lambda one: (distance(run.at, one.at), -one.damage))


def in_reach(run: Run) -> list[Monster]:
    reach = run.adventurer.weapon.gear.reach
    return [one for one in nearest_first(run) if distance(run.at, one.at) <= reach]


def warning(run: Run) -> str:
    """What to say of a fight that cannot be won."""
    if can_hit(run):
        return ""
    if chances(run.adventurer, foe_here(run)).be_hit:
        return "No roll of yours can hit here. Retreat, and look for a better weapon."
    return "Neither side can hit the other. Retreat, and look for a better weapon."
