"""Things coming into a character's hands and leaving them, and uses coming back."""

from collections.abc import Iterable

from rulesets.engine.events import GM_ONLY
from rulesets.engine.game import AnyCharacter
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Refusal
from rulesets.engine.rpg.conditions import inflict
from rulesets.engine.ruleset import Document
from rulesets.engine.thing import MAX_QUANTITY, MAX_THINGS, Period, Thing, refill, with_ids

_STATE = {"id", "quantity", "used", "equipped"}


def named(things: Iterable[Thing], reference: str) -> Thing | None:
    """By its id or, failing that, its name."""
    things, name = list(things), reference.strip().casefold()
    by_id = next((one for one in things if one.id == reference), None)
    return by_id or next((one for one in things if one.name.casefold() == name), None)


def held(character: AnyCharacter, reference: str) -> Thing:
    if (thing := named(character.held, reference)) is None:
        raise Refusal(f"{character.name} does not have that.", field="thing")
    return thing


def add_to(things: list[Thing], thing: Thing) -> Thing:
    """Put a copy in any list of things, on a stack of its like if there is one."""
    design = thing.model_dump(exclude=_STATE)
    for stack in things:
        if stack.name != thing.name or stack.model_dump(exclude=_STATE) != design:
            continue
        if thing.kind != "item":
            return stack
        if not thing.slot and stack.quantity + thing.quantity <= MAX_QUANTITY:
            stack.quantity += thing.quantity
            stack.used += thing.used
            return stack
    if len(things) >= MAX_THINGS:
        raise Refusal(f"There is room for {MAX_THINGS} things. Drop some first.")
    things.append(thing.model_copy(update={"id": ""}, deep=True))
    return with_ids(things)[-1]


def take_from(things: list[Thing], thing: Thing, quantity: int | None = None) -> Thing:
    """Take some of a stack, or all of it, out of its list. The least used go first."""
    quantity = quantity or thing.quantity
    if quantity > thing.quantity:
        raise Refusal(
            f"There {'is' if thing.quantity == 1 else 'are'} only {thing.quantity}.",
            field="quantity",
        )
    thing.quantity -= quantity
    spill = max(0, thing.used - (thing.uses or 0) * thing.quantity)
    thing.used -= spill
    if not thing.quantity:
        things[:] = [one for one in things if one is not thing]
    return thing.model_copy(update={"quantity": quantity, "used": spill}, deep=True)


def give(play: AnyPlay, character: AnyCharacter, thing: Thing) -> None:
    """Give a copy, equipped if it fits. Only a condition is told of; the caller tells the rest."""
    rules = play.ruleset.thing_rules
    if rules.receive:
        rules.receive(play, character, thing)
        return
    if thing.kind == "condition":
        inflict(play, character, thing)
        return
    fits = not (thing.slot and rules.fits) or rules.fits(character, thing)
    add_to(character.things, thing.model_copy(update={"equipped": fits}))


def spend_use(character: AnyCharacter, thing: Thing) -> None:
    """A potion is gone once drunk. The last wand stays when empty, as it may be charged again."""
    if thing.uses is None:
        return
    thing.used = min(thing.used + 1, thing.uses * thing.quantity)
    finished = thing.kind == "item" and thing.recharge == "never" and thing.used >= thing.uses
    if finished and (thing.quantity > 1 or thing.uses == 1):
        thing.used -= thing.uses
        take_from(character.things, thing, 1)


def tell(
    play: AnyPlay, character: AnyCharacter, kind: str, what: str, data: Document | None = None
) -> None:
    """What a foe has is part of its secret numbers."""
    audience = None if character.numbers_are_open else GM_ONLY
    play.say(kind, f"{character.name} {what}.", about=[character], data=data, to=audience)


def recharge(
    play: AnyPlay, period: Period, characters: Iterable[AnyCharacter] | None = None
) -> None:
    """Bring back the uses that this period gives, to these characters or to everyone."""
    for character in play.game.characters.values() if characters is None else characters:
        if back := refill(character.held, period):
            names = ", ".join(one.name for one in back)
            tell(play, character, "recharge", f"has every use back: {names}")
