"""Two hands and one armor, shared between the shop's goods and things."""

from collections.abc import Sequence
from typing import NamedTuple

from rulesets.d20_basic.equipment import Effect, Item
from rulesets.d20_basic.sheet import HANDS, Sheet
from rulesets.engine.things import Thing


class Bulk(NamedTuple):
    hands: int = 0
    armor: bool = False
    shield: bool = False
    weapon: bool = False


def bulk(one: Item | Effect | Thing) -> Bulk:
    if isinstance(one, Thing):
        hands = {"one-hand": 1, "shield": 1, "two-hands": 2}.get(one.slot, 0)
        attacks = bool(one.use and one.use.attack)
        return Bulk(hands, one.slot == "armor", one.slot == "shield", attacks)
    effect = one.does if isinstance(one, Item) else one
    return Bulk(effect.hands, bool(effect.armor), bool(effect.shield), bool(effect.damage))


def in_use(sheet: Sheet, things: Sequence[Thing]) -> list[Item | Thing]:
    return [*sheet.equipped, *(one for one in things if one.slot and one.equipped)]


def free_hands(sheet: Sheet, things: Sequence[Thing]) -> int:
    return HANDS - sum(bulk(one).hands for one in in_use(sheet, things))


def _clash(new: Item | Effect | Thing, old: Item | Thing) -> bool:
    """A second shield of the shop's adds nothing, but a thing's bonus would."""
    ours, theirs = bulk(new), bulk(old)
    a_thing = isinstance(new, Thing) or isinstance(old, Thing)
    return (ours.armor and theirs.armor) or (ours.shield and theirs.shield and a_thing)


def fits(sheet: Sheet, things: Sequence[Thing], new: Effect | Thing) -> bool:
    """Whether it can be put to use without putting anything away."""
    if any(_clash(new, old) for old in in_use(sheet, things)):
        return False
    return bulk(new).hands <= free_hands(sheet, things)


def make_room(sheet: Sheet, things: Sequence[Thing], new: Effect | Thing) -> None:
    """Put away as little as possible, like for like first: a weapon for a weapon."""
    needs = bulk(new)
    for old in in_use(sheet, things):
        old.equipped = not _clash(new, old)
    for old in sorted(in_use(sheet, things), key=lambda one: bulk(one).weapon != needs.weapon):
        if bulk(old).hands and needs.hands > free_hands(sheet, things):
            old.equipped = False
