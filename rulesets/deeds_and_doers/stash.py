"""Belongings that the doers hold in common."""

from rulesets.deeds_and_doers.sheet import MOST_BELONGINGS, Character, Play, Sheet
from rulesets.engine import Refusal
from rulesets.engine.stash import Gear, Stashed, StashRules


def _belonging(name: str) -> Stashed:
    return Stashed(id=name, name=name, gear={})


def _carried(sheet: Sheet) -> list[Stashed]:
    return [_belonging(name) for name in dict.fromkeys(sheet.belongings)]


def _remove(play: Play, character: Character, part: Stashed) -> None:
    character.data.belongings.remove(part.name)


def _add(play: Play, character: Character, part: Stashed) -> None:
    if len(character.data.belongings) + part.quantity > MOST_BELONGINGS:
        raise Refusal(f"A doer has {MOST_BELONGINGS} belongings at most.", field="quantity")
    character.data.belongings += [part.name] * part.quantity


def _named(play: Play, name: str, quantity: int) -> Stashed | None:
    return _belonging(name) if quantity == 1 else None


RULES = StashRules(gear=Gear(carried=_carried, remove=_remove, add=_add, named=_named))
