"""Money, things and a game's own gear, as they move between sheets and the stash."""

from collections.abc import Iterable, Sequence
from typing import Any

from rulesets.engine import things
from rulesets.engine.game import AnyCharacter
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Refusal
from rulesets.engine.ruleset import Ruleset
from rulesets.engine.stash import MAX_MONEY, MAX_STASHED, Stashed, StashRules
from rulesets.engine.thing import MAX_QUANTITY, Thing

COINS = "Coins"
THING = "thing:"  # before the id of a thing that is carried, so that none is taken for gear


def rules_of(ruleset: Ruleset) -> StashRules:
    return ruleset.party.stash if ruleset.party else StashRules()


def add_to_stash(play: AnyPlay, *found: Thing, money: int = 0) -> None:
    """Put loot in the stash, and say so. A bare name, such as "Shield", is the game's own gear."""
    purse = rules_of(play.ruleset).purse
    if money and not purse:
        if money > MAX_QUANTITY:
            raise Refusal(f"A stack holds {MAX_QUANTITY:,} coins at most.", field="money")
        found, money = (Thing(name=COINS, quantity=money), *found), 0
    parts = [_as_loot(play, thing) for thing in found]
    add_money(play, money)
    for part in parts:
        put(play, part)
    if gained := listed(play, money, parts):
        play.say("loot", f"The party’s stash gains {gained}.", tone="good")


def _as_loot(play: AnyPlay, thing: Thing) -> Stashed:
    if thing.kind == "condition":
        raise Refusal(f"{thing.name} is a condition, which no stash can hold.", field="thing")
    gear = rules_of(play.ruleset).gear
    bare = thing.is_plain and not thing.description
    own = gear.named(play, thing.name, thing.quantity) if bare and gear and gear.named else None
    return own or _stashed(thing.model_copy(deep=True))


def _stashed(thing: Thing) -> Stashed:
    return Stashed(id=THING + thing.id, name=thing.name, quantity=thing.quantity, thing=thing)


def listed(play: AnyPlay, money: int, parts: Iterable[Stashed]) -> str:
    purse = rules_of(play.ruleset).purse
    *others, last = [
        *([purse.written(money)] if purse and money else []),
        *(part.label for part in parts),
    ] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def carried_by(ruleset: Ruleset, sheet: Any, held: Sequence[Thing]) -> list[Stashed]:
    """What a character could put in."""
    gear = rules_of(ruleset).gear
    items = [_stashed(thing) for thing in held if thing.kind == "item"]
    return [*(gear.carried(sheet) if gear else ()), *items]


def pick(among: Sequence[Stashed], id_or_name: str, quantity: int | None, whose: str) -> Stashed:
    """Part of a stack or, with no quantity, all of it."""
    by_name = (one for one in among if one.name.casefold() == id_or_name.strip().casefold())
    stack = next((one for one in among if one.id == id_or_name), None) or next(by_name, None)
    if stack is None:
        raise Refusal(f"{whose} does not have that.", field="item")
    if quantity and quantity > stack.quantity:
        raise Refusal(f"{whose} has only {stack.quantity}.", field="quantity")
    return stack.some(quantity or stack.quantity)


def put(play: AnyPlay, part: Stashed) -> None:
    items = play.game.stash.items
    if stack := next((one for one in items if one.stacks_with(part)), None):
        stack.change_by(part, +1)
    elif len(items) < MAX_STASHED:
        items.append(part.model_copy(update={"id": play.new_id()}, deep=True))
    else:
        raise Refusal(f"The stash holds {MAX_STASHED} kinds of thing. Take some out first.")


def take(play: AnyPlay, id_or_name: str, quantity: int | None) -> Stashed:
    stash = play.game.stash
    part = pick(stash.items, id_or_name, quantity, "The stash")
    next(one for one in stash.items if one.id == part.id).change_by(part, -1)
    stash.items = [one for one in stash.items if one.quantity]
    return part


def add_money(play: AnyPlay, amount: int) -> None:
    """A negative amount takes some out."""
    stash, purse = play.game.stash, rules_of(play.ruleset).purse
    if not amount:
        return
    if purse is None:
        raise Refusal(f"{play.ruleset.name} keeps no purses. Coins are an item.", field="money")
    if stash.money + amount < 0:
        raise Refusal(f"The stash has only {purse.written(stash.money)}.", field="money")
    if stash.money + amount > MAX_MONEY:
        raise Refusal(f"The stash holds {MAX_MONEY:,} {purse.unit} at most.", field="money")
    stash.money += amount


def pay(play: AnyPlay, character: AnyCharacter, amount: int) -> None:
    """Into a character's purse or, if negative, out of it."""
    if amount and (purse := rules_of(play.ruleset).purse):
        has = getattr(character.data, purse.field)
        if has + amount < 0:
            raise Refusal(f"{character.name} has only {purse.written(has)}.", field="money")
        setattr(character.data, purse.field, has + amount)


def hand_to(play: AnyPlay, character: AnyCharacter, part: Stashed) -> None:
    gear = rules_of(play.ruleset).gear
    holds_stacks = play.ruleset.things and not play.ruleset.things.receive
    if part.thing and part.thing.is_plain and not holds_stacks and gear and gear.named:
        part = gear.named(play, part.label[:80], 1) or part  # the stack becomes one line or card
    if gear and part.gear is not None:
        gear.add(play, character, part)
    elif part.thing and play.ruleset.things:
        things.give(play, character, part.thing)
    else:
        raise Refusal(f"A sheet in {play.ruleset.name} has no place for {part.name}.", field="item")


def take_from(play: AnyPlay, character: AnyCharacter, id_or_name: str, quantity: int) -> Stashed:
    carried = carried_by(play.ruleset, character.data, character.things)
    part = pick(carried, id_or_name, quantity, character.name)
    if part.thing:
        things.part_with(character, part.id.removeprefix(THING), quantity)
    elif gear := rules_of(play.ruleset).gear:
        gear.remove(play, character, part)
    return part
