"""Copies of things going to a character or the stash, as loot or for a price."""

from django.utils.translation import gettext as _
from pydantic import Field

from rulesets.engine import Event, Model, Refusal, Request, Ruleset, things
from rulesets.engine.game import AnyCharacter
from rulesets.engine.play import AnyPlay
from rulesets.engine.sharing import goods
from rulesets.engine.things.holding import tell
from sheets.compendium.services import entries
from sheets.core import checks, log
from sheets.core.writing import locked

STASH = "stash"
MAX_AT_ONCE = 1000


class Gift(Model):
    to: str = Field(description="A character’s id, or `stash`.")
    quantity: int = Field(1, ge=1, le=MAX_AT_ONCE, title="How many")


class Purchase(Model):
    buyer: str = Field(description="A character’s id.")
    quantity: int = Field(1, ge=1, le=MAX_AT_ONCE, title="How many")
    price: int | None = Field(None, description="Of one, as the buyer saw it.")


def unit_of(ruleset: Ruleset) -> str:
    purse = goods.rules_of(ruleset).purse
    return purse.unit if purse else ruleset.thing_rules.currency or _("coins")


def money_in(ruleset: Ruleset, sheet: object, held: list[things.Thing]) -> int:
    """Where a game keeps no purses, money is the stack of coins that the stash shares out."""
    if purse := goods.rules_of(ruleset).purse:
        return int(getattr(sheet, purse.field))
    coins = things.named(held, goods.COINS)
    return coins.quantity if coins else 0


def handing(thing: things.Thing, to: str) -> Request:
    params = {"thing": thing.as_document()}
    if to == STASH:
        return Request(action="add-to-stash", params=params)
    return Request(action="give-thing", actor=to, params=params)


def _times(thing: things.Thing, quantity: int) -> things.Thing:
    if quantity > 1 and thing.kind != "item":
        raise Refusal(_("Only an item comes in numbers."), field="quantity")
    return thing.model_copy(update={"quantity": thing.quantity * quantity})


def give(table_id: str, seat_id: str, entry_id: str, gift: Gift, key: str = "") -> list[Event]:
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        thing = _times(entries.for_change(writer.table, seat, entry_id).thing, gift.quantity)
        return entries.act(writer, seat, handing(thing, gift.to), key)


def buy(table_id: str, seat_id: str, entry_id: str, order: Purchase, key: str = "") -> list[Event]:
    with locked(table_id) as writer:
        table, seat = writer.table, writer.table.seat(seat_id)
        if earlier := writer.earlier(seat, "buy-thing", key):
            return log.events_for(seat, earlier)
        checks.refuse_onlooker(seat)
        entry, view = entries.find(table, seat, entry_id), table.snapshot.view(seat)
        if not view.controls(buyer := checks.seen_character(view, order.buyer)):
            raise checks.not_yours(buyer)
        thing = _times(entry.thing, order.quantity)
        if not entry.on_sale or thing.price is None:
            raise Refusal(_("That is not on sale."))
        if order.price not in (None, thing.price):
            now = {"price": thing.price, "unit": unit_of(table.ruleset)}
            raise Refusal(_("The price is now %(price)s %(unit)s. Open the shop again.") % now)
        objection = entries.rules_at(table).cannot_handle
        if objection and (reason := objection(view, buyer)):
            raise Refusal(str(reason))
        cost = thing.price * order.quantity

        def rule(play: AnyPlay) -> None:
            _sell(play, play.character(buyer.id), thing, cost)

        return log.events_for(seat, writer.run(seat, "buy-thing", rule, key))


def _sell(play: AnyPlay, buyer: AnyCharacter, thing: things.Thing, cost: int) -> None:
    has, unit = money_in(play.ruleset, buyer.data, buyer.things), unit_of(play.ruleset)
    facts = {"cost": cost, "unit": unit, "name": buyer.name, "has": has, "thing": thing.name}
    if thing.kind == "ability" and things.named(buyer.things, thing.name):
        raise Refusal(_("%(name)s already has %(thing)s.") % facts)
    if cost > has:
        raise Refusal(_("That costs %(cost)s %(unit)s, and %(name)s has %(has)s.") % facts)
    if purse := goods.rules_of(play.ruleset).purse:
        goods.pay(play, buyer, -cost)
    elif cost:
        things.part_with(buyer, goods.COINS, cost)
    things.give(play, buyer, thing)
    bought = things.counted(thing.name, thing.quantity)
    data = {"item": bought, **({purse.field: -cost} if purse else {})}
    tell(play, buyer, "buy", f"buys {bought} for {cost} {unit}", data)
