"""Buying, selling, carrying and wielding."""

from typing import Annotated

from pydantic import Field

from rulesets.d20_basic.budget import no_minor_action
from rulesets.d20_basic.equipment import CUSTOM, GOODS, Effect, Item
from rulesets.d20_basic.numbers import Character, Play, Seen, View
from rulesets.d20_basic.sheet import HANDS, LARGEST, Sheet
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
from rulesets.engine.rpg.party import nobody_to_receive, receiver, receivers, tell_of_gift

Quantity = Annotated[int, Field(ge=1, le=1000)]
ItemName = Annotated[Line, Field(max_length=80)]


def fits(sheet: Sheet, effect: Effect) -> bool:
    """Whether it can be put to use without putting anything away."""
    if effect.armor and any(item.does.armor for item in sheet.equipped):
        return False
    return effect.can_be_equipped and sheet.hands_in_use + effect.hands <= HANDS


def acquire(sheet: Sheet, item: Item, *, equip: bool) -> None:
    for stack in sheet.items if item.stacks else []:
        if (stack.kind, stack.name, stack.effect) == (item.kind, item.name, item.effect):
            stack.quantity += item.quantity
            return
    item.equipped = equip and fits(sheet, item.does)
    sheet.items.append(item)
    sheet.name_items()


def purchase(sheet: Sheet, kind: str, lots: int = 1, name: str = "", *, equip: bool = True) -> None:
    good = GOODS[kind]
    sheet.sp = max(0, sheet.sp - good.price * lots)
    acquire(sheet, Item(kind=kind, name=name, quantity=good.lot * lots), equip=equip)


def _carried(actor: Character, reference: str) -> Item:
    if (item := actor.data.find(reference)) is None:
        raise Refusal(f"{actor.name} does not carry that.", field="item")
    return item


def _tell(play: Play, actor: Character, kind: str, what: str, data: Document | None = None) -> None:
    """What a foe carries is part of its secret numbers."""
    audience = None if actor.numbers_are_open else GM_ONLY
    detail = f"{actor.data.sp} sp in the purse" if data and "sp" in data else ""
    play.say(kind, f"{actor.name} {what}.", about=[actor], detail=detail, data=data, to=audience)


def _counted(label: str, quantity: int) -> str:
    return label if quantity == 1 else f"{label} × {quantity}"


def _in_fight(play: Play, actor: Character) -> bool:
    return play.game.fight is not None and actor.id in play.game.fight.order


def _inventory(view: View, actor: Seen) -> Choices:
    return {"item": [Choice(item.id, item.label) for item in actor.numbers()[0].items]}


def _carries_nothing(view: View, actor: Seen) -> Reason:
    return None if actor.numbers()[0].items else f"{actor.name} carries nothing."


class Buy(Model):
    item: Annotated[str, ANY_CASE]
    quantity: Quantity = Field(1, description="How many lots: ammunition comes in fives.")
    name: ItemName = ""


def _affordable(view: View, actor: Seen) -> Choices:
    sp = actor.numbers()[0].sp
    return {"item": [Choice(kind, good.label) for kind, good in GOODS.items() if good.price <= sp]}


def _penniless(view: View, actor: Seen) -> Reason:
    return None if actor.numbers()[0].sp else against_rules(f"{actor.name} has no silver left.")


@action("buy", "Buy", when=_penniless, choices=_affordable)
def buy(play: Play, actor: Character, params: Buy) -> None:
    if (good := GOODS.get(params.item)) is None:
        raise Malformed(f"item: the shop sells {', '.join(GOODS)}.", field="item")
    price = good.price * params.quantity
    if price > actor.data.sp:
        reason = f"That costs {price} sp, and {actor.name} has {actor.data.sp}."
        play.check(against_rules(reason), actor)
    purchase(
        actor.data, params.item, params.quantity, params.name, equip=not _in_fight(play, actor)
    )
    bought = _counted(params.name or good.label, good.lot * params.quantity)
    _tell(play, actor, "buy", f"buys {bought} for {price} sp", {"item": bought, "sp": -price})


class Which(Model):
    item: str


def _returnable(view: View, actor: Seen) -> Choices:
    goods = [item for item in actor.numbers()[0].items if item.kind in GOODS]
    return {"item": [Choice(i.id, i.label) for i in goods if i.quantity >= GOODS[i.kind].lot]}


def _cannot_return(view: View, actor: Seen) -> Reason:
    if actor.numbers()[0].creation is None:
        return "Goods can be returned only during creation. Ask the GM to sell it."
    return None if _returnable(view, actor)["item"] else "There is nothing to return."


@action("return-item", "Return to the shop", when=_cannot_return, choices=_returnable)
def return_item(play: Play, actor: Character, params: Which) -> None:
    item = _carried(actor, params.item)
    good = GOODS.get(item.kind)
    if good is None or item.quantity < good.lot:
        raise Refusal("The shop takes back only what it sold, whole.", field="item")
    actor.data.use_up(item, good.lot)
    actor.data.sp += good.price
    _tell(play, actor, "return", f"returns {_counted(item.label, good.lot)}", {"sp": good.price})


class Drop(Which):
    quantity: Quantity = 1


class Sell(Drop):
    price: int = Field(ge=0, le=LARGEST, description="For all that is sold, in sp.")


def _part_with(actor: Character, params: Drop) -> str:
    item = _carried(actor, params.item)
    if params.quantity > item.quantity:
        raise Refusal(f"{actor.name} has only {item.quantity}.", field="quantity")
    actor.data.use_up(item, params.quantity)
    return _counted(item.label, params.quantity)


@action("sell", "Sell", who="gm", when=_carries_nothing, choices=_inventory)
def sell(play: Play, actor: Character, params: Sell) -> None:
    sold = _part_with(actor, params)
    actor.data.sp += params.price
    _tell(play, actor, "sell", f"sells {sold} for {params.price} sp", {"sp": params.price})


@action("drop-item", "Use up or drop", when=_carries_nothing, choices=_inventory)
def drop_item(play: Play, actor: Character, params: Drop) -> None:
    _tell(play, actor, "drop", f"uses up or drops {_part_with(actor, params)}")


class RenameItem(Which):
    name: ItemName


@action("rename-item", "Name an item", when=_carries_nothing, choices=_inventory)
def rename_item(play: Play, actor: Character, params: RenameItem) -> None:
    item = _carried(actor, params.item)
    before, item.name = item.label, params.name
    _tell(play, actor, "rename-item", f"now calls {before} “{item.label}”")


class AddItem(Model):
    kind: Annotated[str, ANY_CASE] = CUSTOM
    name: Name | None = None
    quantity: Quantity = 1
    effect: Effect | None = None


def _kinds(view: View, actor: Seen) -> Choices:
    return {"kind": [Choice(kind, good.label) for kind, good in GOODS.items()]}


@action("add-item", "Give an item", who="gm", choices=_kinds)
def add_item(play: Play, actor: Character, params: AddItem) -> None:
    if params.kind == CUSTOM and not params.name:
        raise Malformed("Give the item a name.", field="name")
    item = validated(Item, {**dict(params), "name": params.name or ""})
    acquire(actor.data, item, equip=False)
    gained = _counted(item.label, params.quantity)
    _tell(play, actor, "loot", f"gains {gained}", {"item": gained})


class Silver(Model):
    amount: int = Field(ge=1, le=LARGEST)


@action("pay", "Pay silver", when=_penniless)
def pay(play: Play, actor: Character, params: Silver) -> None:
    if params.amount > actor.data.sp:
        play.check(against_rules(f"{actor.name} has only {actor.data.sp} sp."), actor)
    actor.data.sp = max(0, actor.data.sp - params.amount)
    _tell(play, actor, "pay", f"pays {params.amount} sp", {"sp": -params.amount})


@action("add-silver", "Give silver", who="gm")
def add_silver(play: Play, actor: Character, params: Silver) -> None:
    actor.data.sp += params.amount
    _tell(play, actor, "loot", f"gains {params.amount} sp", {"sp": params.amount})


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


def _make_room(sheet: Sheet, effect: Effect) -> None:
    """Put away as little as possible, like for like first: a weapon for a weapon."""
    for other in sorted(sheet.equipped, key=lambda i: bool(i.does.damage) != bool(effect.damage)):
        crowded = other.does.hands and sheet.hands_in_use + effect.hands > HANDS
        if crowded or (effect.armor and other.does.armor):
            other.equipped = False


@action("switch", "Take up or put away", when=_cannot_switch, choices=_switchable)
def switch(play: Play, actor: Character, params: Switch) -> None:
    """Takes up a carried item, or puts away one that is in use."""
    item = _carried(actor, params.item)
    if not item.does.can_be_equipped:
        raise Refusal(f"{item.label} is neither held nor worn.", field="item")
    if item.does.armor and _in_fight(play, actor):
        play.check(against_rules("There is no time to change armor in a fight."), actor)
    turns.spend(play, actor, "minor")
    if item.equipped:
        item.equipped = False
        _tell(play, actor, "switch", f"puts away {item.label}")
        return
    if params.instead_of:
        _carried(actor, params.instead_of).equipped = False
    _make_room(actor.data, item.does)
    item.equipped = True
    _tell(play, actor, "switch", f"{'puts on' if item.does.armor else 'takes up'} {item.label}")


class GiveItem(Drop):
    target: str = Field(title="To")


def _item_gifts(view: View, actor: Seen) -> Choices:
    return {**_inventory(view, actor), **receivers(view, actor)}


def _no_item_to_give(view: View, actor: Seen) -> Reason:
    return _carries_nothing(view, actor) or nobody_to_receive(view, actor)


@action("give-item", "Hand over an item", when=_no_item_to_give, choices=_item_gifts)
def give_item(play: Play, actor: Character, params: GiveItem) -> None:
    taker = receiver(play, actor, params.target)
    fresh = {"id": "", "quantity": params.quantity, "equipped": False}
    gift = _carried(actor, params.item).model_copy(update=fresh, deep=True)
    tell_of_gift(play, actor, taker, _part_with(actor, params))
    acquire(taker.data, gift, equip=False)


class GiveSilver(Silver):
    target: str = Field(title="To")


def _no_silver_to_give(view: View, actor: Seen) -> Reason:
    broke = None if actor.numbers()[0].sp else f"{actor.name} has no silver left."
    return broke or nobody_to_receive(view, actor)


@action("give-silver", "Hand over silver", when=_no_silver_to_give, choices=receivers)
def give_silver(play: Play, actor: Character, params: GiveSilver) -> None:
    taker = receiver(play, actor, params.target)
    if params.amount > actor.data.sp:
        raise Refusal(f"{actor.name} has only {actor.data.sp} sp.", field="amount")
    actor.data.sp -= params.amount
    taker.data.sp += params.amount
    tell_of_gift(play, actor, taker, f"{params.amount} sp")


ACTIONS = [buy, return_item, sell, drop_item, rename_item, add_item, pay, add_silver, switch]
