"""Items and silver that change hands."""

from pydantic import Field

from rulesets.d20_basic.budget import helpless
from rulesets.d20_basic.gear import Drop, acquire, carried, carries_nothing, inventory, part_with
from rulesets.d20_basic.numbers import Character, Play, Seen, View
from rulesets.d20_basic.shop import Silver
from rulesets.engine import Choices, Reason, Refusal, action
from rulesets.engine.rpg.party import nobody_to_receive, receiver, receivers, tell_of_gift


class GiveItem(Drop):
    target: str = Field(title="To")


def _item_gifts(view: View, actor: Seen) -> Choices:
    return {**inventory(view, actor), **receivers(view, actor)}


def _no_item_to_give(view: View, actor: Seen) -> Reason:
    return carries_nothing(view, actor) or nobody_to_receive(view, actor) or helpless(view, actor)


@action("give-item", "Hand over an item", when=_no_item_to_give, choices=_item_gifts)
def give_item(play: Play, actor: Character, params: GiveItem) -> None:
    taker = receiver(play, actor, params.target)
    fresh = {"id": "", "quantity": params.quantity, "equipped": False}
    gift = carried(actor, params.item).model_copy(update=fresh, deep=True)
    tell_of_gift(play, actor, taker, part_with(actor, params))
    acquire(taker.data, gift, equip=False)


class GiveSilver(Silver):
    target: str = Field(title="To")


def _no_silver_to_give(view: View, actor: Seen) -> Reason:
    broke = None if actor.numbers()[0].sp else f"{actor.name} has no silver left."
    return broke or nobody_to_receive(view, actor) or helpless(view, actor)


@action("give-silver", "Hand over silver", when=_no_silver_to_give, choices=receivers)
def give_silver(play: Play, actor: Character, params: GiveSilver) -> None:
    taker = receiver(play, actor, params.target)
    if params.amount > actor.data.sp:
        raise Refusal(f"{actor.name} has only {actor.data.sp} sp.", field="amount")
    actor.data.sp -= params.amount
    taker.data.sp += params.amount
    tell_of_gift(play, actor, taker, f"{params.amount} sp")
