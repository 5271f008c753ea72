"""Putting into the stash, taking out and using up."""

from pydantic import Field

from rulesets.engine.actions import Choice, Choices, Reason, action
from rulesets.engine.events import GM_ONLY
from rulesets.engine.fields import Model
from rulesets.engine.game import AnyCharacter
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed, out_of_turn
from rulesets.engine.sharing import goods
from rulesets.engine.stash import MAX_MONEY
from rulesets.engine.thing import MAX_QUANTITY
from rulesets.engine.views import AnyCharacterView, AnyView


def no_party(view: AnyView, actor: None = None) -> Reason:
    return "The characters that you keep are no party, and have no stash." if view.solo else None


def is_empty(view: AnyView, actor: None = None) -> Reason:
    return None if view.stash.money or view.stash.items else "The stash is empty."


def stashed(view: AnyView, actor: AnyCharacterView | None = None) -> Choices:
    return {"item": [Choice(one.id, one.label) for one in view.stash.items]}


class Some(Model):
    """Money, an item, or both."""

    money: int = Field(0, ge=0, le=MAX_MONEY)
    item: str | None = Field(None, description="Its id or its name.")
    quantity: int = Field(1, ge=1, le=MAX_QUANTITY, title="How many")

    def check(self) -> None:
        if not (self.money or self.item):
            raise Malformed("Say how much, or which item.", field="money")


def _hands_are_tied(view: AnyView, actor: AnyCharacterView) -> Reason:
    return out_of_turn(f"{actor.name} is {actor.health}.") if actor.down else None


def _carried(view: AnyView, actor: AnyCharacterView) -> Choices:
    carried = goods.carried_by(view.ruleset, actor.data, actor.things)
    return {"item": [Choice(one.id, one.label) for one in carried]}


def _cannot_put(view: AnyView, actor: AnyCharacterView) -> Reason:
    return no_party(view) or _hands_are_tied(view, actor)


@action("put-in-stash", "Put in the stash", when=_cannot_put, choices=_carried)
def put(play: AnyPlay, actor: AnyCharacter, params: Some) -> None:
    """What comes from an NPC is loot, and the players are not told whose it was."""
    params.check()
    goods.pay(play, actor, -params.money)
    goods.add_money(play, params.money)
    parts = [goods.take_from(play, actor, params.item, params.quantity)] if params.item else []
    for part in parts:
        goods.put(play, part)
    what, is_loot = goods.listed(play, params.money, parts), actor.npc and not actor.hired
    text = f"{actor.name} puts {what} in the stash."
    play.say("stash", text, about=[actor], to=GM_ONLY if is_loot else None)
    if is_loot:
        play.say("loot", f"The party’s stash gains {what}.", tone="good")


def _cannot_take(view: AnyView, actor: AnyCharacterView) -> Reason:
    if not actor.with_party or actor.hidden:
        return f"{actor.name} is not with the party."
    return is_empty(view) or _hands_are_tied(view, actor)


@action("take-from-stash", "Take from the stash", when=_cannot_take, choices=stashed)
def take(play: AnyPlay, actor: AnyCharacter, params: Some) -> None:
    params.check()
    goods.add_money(play, -params.money)
    goods.pay(play, actor, params.money)
    parts = [goods.take(play, params.item, params.quantity)] if params.item else []
    for part in parts:
        goods.hand_to(play, actor, part)
    text = f"{actor.name} takes {goods.listed(play, params.money, parts)} from the stash."
    play.say("stash", text, about=[actor])


@action("spend-from-stash", "Spend or use up from the stash", when=is_empty, choices=stashed)
def spend(play: AnyPlay, params: Some) -> None:
    params.check()
    goods.add_money(play, -params.money)
    parts = [goods.take(play, params.item, params.quantity)] if params.item else []
    verb = "uses up" if parts else "spends"
    play.say(
        "stash",
        f"{play.seat.name} {verb} {goods.listed(play, params.money, parts)} from the stash.",
    )


ACTIONS = [put, take, spend]
