"""Carrying and wielding."""

from typing import Annotated

from pydantic import Field

from rulesets.d20_basic import hands
from rulesets.d20_basic.budget import helpless, no_minor_action
from rulesets.d20_basic.equipment import CUSTOM, GOODS, Effect, Item
from rulesets.d20_basic.numbers import Character, Held, Play, Seen, View
from rulesets.d20_basic.sheet import Sheet
from rulesets.engine import (
    ANY_CASE,
    GM_ONLY,
    Choice,
    Choices,
    Document,
    Line,
    Malformed,
    Model,
    Name,
    Reason,
    Refusal,
    action,
    against_rules,
    turns,
    validated,
)
from rulesets.engine.amounts import Amount
from rulesets.engine.things import counted as counted

NO_TIME = "There is no time to change armor in a fight."

Quantity = Annotated[int, Field(ge=1, le=1000)]
ItemName = Annotated[Line, Field(max_length=80)]


def acquire(sheet: Sheet, item: Item, *, equip: bool, held: Held = ()) -> None:
    for stack in sheet.items if item.stacks else []:
        if (stack.kind, stack.name, stack.effect) == (item.kind, item.name, item.effect):
            stack.quantity += item.quantity
            return
    item.equipped = equip and item.does.can_be_equipped and hands.fits(sheet, held, item.does)
    sheet.items.append(item)
    sheet.name_items()


def carried(actor: Character, reference: str) -> Item:
    if (item := actor.data.find(reference)) is None:
        raise Refusal(f"{actor.name} does not carry that.", field="item")
    return item


def tell(play: Play, actor: Character, kind: str, what: str, data: Document | None = None) -> None:
    """What a foe carries is part of its secret numbers."""
    audience = None if actor.numbers_are_open else GM_ONLY
    detail = f"{actor.data.sp} sp in the purse" if data and "sp" in data else ""
    play.say(kind, f"{actor.name} {what}.", about=[actor], detail=detail, data=data, to=audience)


def in_fight(play: Play, actor: Character) -> bool:
    return play.game.fight is not None and actor.id in play.game.fight.order


def inventory(view: View, actor: Seen) -> Choices:
    items = actor.numbers()[0].items
    labels = [item.label for item in items]

    def told_apart(item: Item) -> str:
        traits = ", ".join(filter(None, [item.does.summary, "in use" * item.equipped]))
        return f"{item.label} ({traits})" if traits and labels.count(item.label) > 1 else item.label

    return {"item": [Choice(item.id, told_apart(item)) for item in items]}


def carries_nothing(view: View, actor: Seen) -> Reason:
    return None if actor.numbers()[0].items else f"{actor.name} carries nothing."


def _cannot_drop(view: View, actor: Seen) -> Reason:
    return carries_nothing(view, actor) or helpless(view, actor)


class Which(Model):
    item: str


class Drop(Which):
    quantity: Quantity = 1


def part_with(actor: Character, params: Drop) -> str:
    item = carried(actor, params.item)
    if params.quantity > item.quantity:
        raise Refusal(f"{actor.name} has only {item.quantity}.", field="quantity")
    actor.data.use_up(item, params.quantity)
    return counted(item.label, params.quantity)


@action("drop-item", "Use up or drop", when=_cannot_drop, choices=inventory)
def drop_item(play: Play, actor: Character, params: Drop) -> None:
    tell(play, actor, "drop", f"uses up or drops {part_with(actor, params)}")


class RenameItem(Which):
    name: ItemName


@action("rename-item", "Name an item", when=carries_nothing, choices=inventory)
def rename_item(play: Play, actor: Character, params: RenameItem) -> None:
    item = carried(actor, params.item)
    before, item.name = item.label, params.name
    tell(play, actor, "rename-item", f"now calls {before} “{item.label}”")


class AddItem(Model):
    kind: Annotated[str, ANY_CASE] = CUSTOM
    name: Name | None = None
    quantity: Amount = Field(1, ge=1, le=1000, title="How many")
    effect: Effect | None = None


def _kinds(view: View, actor: Seen) -> Choices:
    return {"kind": [Choice(kind, good.label) for kind, good in GOODS.items()]}


@action("add-item", "Give an item", who="gm", choices=_kinds)
def add_item(play: Play, actor: Character, params: AddItem) -> None:
    if params.kind == CUSTOM and not params.name:
        raise Malformed("Give the item a name.", field="name")
    item = validated(Item, {**dict(params), "name": params.name or ""})
    acquire(actor.data, item, equip=False)
    gained = counted(item.label, params.quantity)
    tell(play, actor, "loot", f"gains {gained}", {"item": gained})


def _switchable(view: View, actor: Seen) -> Choices:
    items = [item for item in actor.numbers()[0].items if item.does.can_be_equipped]
    fighting = view.fight and actor.id in view.fight.order
    return {"item": [Choice(i.id, i.label) for i in items if not (fighting and i.does.armor)]}


def _cannot_switch(view: View, actor: Seen) -> Reason:
    if not _switchable(view, actor)["item"]:
        return f"{actor.name} has nothing to switch."
    return no_minor_action(view, actor)


class Switch(Which):
    instead_of: str | None = Field(None, description="What to put away first, if it matters.")


@action("switch", "Take up or put away", when=_cannot_switch, choices=_switchable)
def switch(play: Play, actor: Character, params: Switch) -> None:
    """Takes up a carried item, or puts away one that is in use."""
    item = carried(actor, params.item)
    if not item.does.can_be_equipped:
        raise Refusal(f"{item.label} is neither held nor worn.", field="item")
    if item.does.armor and in_fight(play, actor):
        play.check(against_rules(NO_TIME), actor)
    turns.spend(play, actor, "minor")
    if item.equipped:
        item.equipped = False
        tell(play, actor, "switch", f"puts away {item.label}")
        return
    if params.instead_of:
        carried(actor, params.instead_of).equipped = False
    hands.make_room(actor.data, actor.things, item.does)
    item.equipped = True
    tell(
        play,
        actor,
        "switch",
        f"{'takes up' if item.does.hands and not item.does.armor else 'puts on'} {item.label}",
    )
