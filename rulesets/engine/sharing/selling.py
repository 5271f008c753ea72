"""Selling treasure whose name says what it is worth."""

import re

from pydantic import Field

from rulesets.engine.actions import Choice, Choices, Reason, action
from rulesets.engine.fields import Model
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Refusal
from rulesets.engine.ruleset import Ruleset
from rulesets.engine.sharing import goods
from rulesets.engine.stash import Stashed
from rulesets.engine.thing import MAX_QUANTITY
from rulesets.engine.views import AnyView


class Sale(Model):
    item: str = Field(description="Its id or its name.")
    quantity: int = Field(1, ge=1, le=MAX_QUANTITY, title="How many")


def worth_of(ruleset: Ruleset, stack: Stashed) -> int:
    """Of one, if its name ends with a sum in the game's own money, and otherwise 0."""
    if (purse := goods.rules_of(ruleset).purse) is None:
        return 0
    ending = (
        rf"\bworth ([0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]+) ?{re.escape(purse.unit)}(?: each)?\)?$"
    )
    found = re.search(ending, stack.name, re.IGNORECASE)
    return int(found[1].replace(",", "")) if found else 0


def _treasures(view: AnyView, actor: None) -> Choices:
    priced = (one for one in view.stash.items if worth_of(view.ruleset, one))
    return {"item": [Choice(one.id, one.label) for one in priced]}


def _nothing_to_sell(view: AnyView, actor: None) -> Reason:
    return (
        None if _treasures(view, actor)["item"] else "Nothing in the stash says what it is worth."
    )


@action(
    "sell-from-stash", "Sell from the stash", who="gm", when=_nothing_to_sell, choices=_treasures
)
def sell(play: AnyPlay, params: Sale) -> None:
    part = goods.take(play, params.item, params.quantity)
    if not (money := worth_of(play.ruleset, part) * part.quantity):
        raise Refusal(f"{part.name} does not say what it is worth.", field="item")
    goods.add_money(play, money)
    play.say("stash", f"The party sells {part.label} for {goods.listed(play, money, [])}.")
