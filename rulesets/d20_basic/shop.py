"""Buying, selling and the purse."""

from typing import Annotated

from pydantic import Field

from rulesets.d20_basic.budget import helpless
from rulesets.d20_basic.equipment import GOODS, Item
from rulesets.d20_basic.gear import (
    Drop,
    ItemName,
    Quantity,
    Which,
    acquire,
    carried,
    carries_nothing,
    counted,
    in_fight,
    inventory,
    part_with,
    tell,
)
from rulesets.d20_basic.numbers import Character, Held, Play, Seen, View
from rulesets.d20_basic.sheet import LARGEST, Sheet
from rulesets.engine import (
    ANY_CASE,
    Choice,
    Choices,
    Malformed,
    Model,
    Reason,
    Refusal,
    action,
    against_rules,
)
from rulesets.engine.amounts import Amount


def purchase(
    sheet: Sheet, kind: str, lots: int = 1, name: str = "", *, equip: bool = True, held: Held = ()
) -> None:
    good = GOODS[kind]
    sheet.sp = max(0, sheet.sp - good.price * lots)
    acquire(sheet, Item(kind=kind, name=name, quantity=good.lot * lots), equip=equip, held=held)


class Buy(Model):
    item: Annotated[str, ANY_CASE]
    quantity: Quantity = Field(1, description="How many lots: ammunition comes in fives.")
    name: ItemName = ""


def _affordable(view: View, actor: Seen) -> Choices:
    sp = actor.numbers()[0].sp
    return {"item": [Choice(kind, good.label) for kind, good in GOODS.items() if good.price <= sp]}


def _cannot_spend(view: View, actor: Seen) -> Reason:
    if not actor.numbers()[0].sp:
        return against_rules(f"{actor.name} has no silver left.")
    return helpless(view, actor)


@action("buy", "Buy", when=_cannot_spend, choices=_affordable)
def buy(play: Play, actor: Character, params: Buy) -> None:
    if (good := GOODS.get(params.item)) is None:
        raise Malformed(f"The shop sells only these: {', '.join(GOODS)}.", field="item")
    price = good.price * params.quantity
    if price > actor.data.sp:
        reason = f"That costs {price} sp, and {actor.name} has {actor.data.sp}."
        play.check(against_rules(reason), actor)
    price = min(price, actor.data.sp)
    purchase(
        actor.data,
        params.item,
        params.quantity,
        params.name,
        equip=not in_fight(play, actor),
        held=actor.things,
    )
    bought = counted(params.name or good.label, good.lot * params.quantity)
    tell(play, actor, "buy", f"buys {bought} for {price} sp", {"item": bought, "sp": -price})


def _returnable(view: View, actor: Seen) -> Choices:
    goods = [item for item in actor.numbers()[0].items if item.kind in GOODS]
    return {"item": [Choice(i.id, i.label) for i in goods if i.quantity >= GOODS[i.kind].lot]}


def _cannot_return(view: View, actor: Seen) -> Reason:
    if actor.numbers()[0].creation is None:
        return "Goods can be returned only during creation. Ask the GM to sell it."
    if not _returnable(view, actor)["item"]:
        return "There is nothing to return."
    return helpless(view, actor)


@action("return-item", "Return to the shop", when=_cannot_return, choices=_returnable)
def return_item(play: Play, actor: Character, params: Which) -> None:
    item = carried(actor, params.item)
    good = GOODS.get(item.kind)
    if good is None or item.quantity < good.lot:
        raise Refusal("The shop takes back only what it sold, whole.", field="item")
    actor.data.use_up(item, good.lot)
    actor.data.sp += good.price
    tell(play, actor, "return", f"returns {counted(item.label, good.lot)}", {"sp": good.price})


class Sell(Drop):
    price: Amount = Field(ge=0, le=LARGEST, description="For all that is sold, in sp.")


@action("sell", "Sell", who="gm", when=carries_nothing, choices=inventory)
def sell(play: Play, actor: Character, params: Sell) -> None:
    sold = part_with(actor, params)
    actor.data.sp += params.price
    tell(play, actor, "sell", f"sells {sold} for {params.price} sp", {"sp": params.price})


class Silver(Model):
    amount: Amount = Field(ge=1, le=LARGEST)


@action("pay", "Pay silver", when=_cannot_spend)
def pay(play: Play, actor: Character, params: Silver) -> None:
    if params.amount > actor.data.sp:
        play.check(against_rules(f"{actor.name} has only {actor.data.sp} sp."), actor)
    paid = min(actor.data.sp, params.amount)
    actor.data.sp -= paid
    tell(play, actor, "pay", f"pays {paid} sp", {"sp": -paid})


@action("add-silver", "Give silver", who="gm")
def add_silver(play: Play, actor: Character, params: Silver) -> None:
    actor.data.sp += params.amount
    tell(play, actor, "loot", f"gains {params.amount} sp", {"sp": params.amount})
