"""Gear in the party's stash. The game counts no money."""

from rulesets.d20_adventure.numbers import Character, Play
from rulesets.d20_adventure.sheet import MAX_GEAR, Sheet
from rulesets.d20_adventure.weapons import SIDES, Item, guess_category
from rulesets.engine import Refusal, validated
from rulesets.engine.stash import Gear, Stashed, StashRules


def _stashed(item: Item, quantity: int = 1) -> Stashed:
    note = f"{item.damage} weapon, d{SIDES[item.damage]}" if item.damage else ""
    record = item.model_dump(mode="json", exclude={"id"})
    return Stashed(id=item.id, name=item.name, quantity=quantity, note=note, gear=record)


def _carried(sheet: Sheet) -> list[Stashed]:
    return [_stashed(item) for item in sheet.gear]


def _remove(play: Play, character: Character, part: Stashed) -> None:
    character.data.gear = [item for item in character.data.gear if item.id != part.id]


def _add(play: Play, character: Character, part: Stashed) -> None:
    if len(character.data.gear) + part.quantity > MAX_GEAR:
        raise Refusal(f"A sheet holds {MAX_GEAR} things. Drop one first.", field="quantity")
    character.data.gear += [validated(Item, part.gear) for _ in range(part.quantity)]
    character.data.tell_apart()


def _named(play: Play, name: str, quantity: int) -> Stashed | None:
    """A line of gear has no count, so a stack that is not of weapons stays a thing."""
    damage = guess_category(name)
    return _stashed(Item(name=name, damage=damage), quantity) if damage or quantity == 1 else None


RULES = StashRules(gear=Gear(carried=_carried, remove=_remove, add=_add, named=_named))
