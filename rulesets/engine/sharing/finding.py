"""What the party finds, as the GM gives it."""

from pydantic import Field

from rulesets.engine import things
from rulesets.engine.actions import action
from rulesets.engine.amounts import Amount
from rulesets.engine.fields import Model, Name
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed
from rulesets.engine.sharing import goods
from rulesets.engine.sharing.actions import no_party
from rulesets.engine.sharing.splitting import share_money, sharers_of
from rulesets.engine.stash import MAX_MONEY
from rulesets.engine.thing import MAX_QUANTITY, Thing


class Loot(Model):
    money: Amount = Field(0, ge=0, le=MAX_MONEY)
    name: Name | None = Field(None, title="Item", examples=["Rope", "Shield"])
    quantity: Amount = Field(1, ge=1, le=MAX_QUANTITY, title="How many")
    thing: Thing | None = Field(None, description="For one that does something.")
    split: bool = Field(False, description="Share the money out at once, where there are purses.")


@action("add-to-stash", "Add to the stash", who="gm", when=no_party)
def add(play: AnyPlay, params: Loot) -> None:
    if not params.model_fields_set - {"quantity", "split"}:
        raise Malformed("Say what to add.", field="name")
    named = params.name and params.quantity
    found = [Thing(name=params.name or "", quantity=params.quantity)] if named else []
    if params.thing:
        found.append(things.checked(play.ruleset.thing_rules, params.thing, "thing."))
    if not (found or params.money):
        play.say("stash", "The party’s stash gains nothing.", tone="quiet")
    purse, money = goods.rules_of(play.ruleset).purse, params.money
    if params.split and purse and money:
        share_money(play, purse, "loot", money, sharers_of(play, None))
        money = 0
    goods.add_to_stash(play, *found, money=money)
