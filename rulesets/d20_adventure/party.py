"""The GM's tools for the whole party."""

from pydantic import Field

from rulesets.d20_adventure import checks, creation, gear, health
from rulesets.d20_adventure.numbers import Character, Play, Seen, View
from rulesets.d20_adventure.sheet import MAX_GEAR
from rulesets.d20_adventure.weapons import folded
from rulesets.engine import Choice, Choices, PartyRules, Reason, Refusal, RollCall, Stat, action
from rulesets.engine.rpg.conditions import add_condition
from rulesets.engine.rpg.party import nobody_to_receive, receiver, receivers, tell_of_gift


def overview(character: Seen) -> list[Stat]:
    sheet = character.numbers()[0]
    return [
        *character.stats,
        Stat("Armor", sheet.armor),
        Stat("Consequences", "; ".join(sheet.consequences)),
    ]


class Gift(gear.Carried):
    target: str = Field(title="To")


def _gifts(view: View, actor: Seen) -> Choices:
    carried = [Choice(item.name, item.name) for item in actor.numbers()[0].gear]
    return {"name": carried, **receivers(view, actor)}


def _nothing_to_give(view: View, actor: Seen) -> Reason:
    if not actor.numbers()[0].gear:
        return f"{actor.name} carries nothing."
    return nobody_to_receive(view, actor)


@action("give-gear", "Hand over gear", when=_nothing_to_give, choices=_gifts)
def give_gear(play: Play, actor: Character, params: Gift) -> None:
    taker = receiver(play, actor, params.target)
    item = next((one for one in actor.data.gear if folded(one.name) == folded(params.name)), None)
    if item is None:
        raise Refusal(f"{actor.name} carries no such thing.", field="name")
    if len(taker.data.gear) >= MAX_GEAR:
        raise Refusal(f"{taker.name} already carries {MAX_GEAR} things.", field="target")
    actor.data.gear.remove(item)
    taker.data.gear.append(item)
    tell_of_gift(play, actor, taker, item.name)


RULES = PartyRules(
    overview=overview,
    for_each={
        "Damage": health.damage,
        "Heal": health.heal,
        "Rest": health.rest,
        "Level up": creation.level_up,
        "Give gear": gear.add_gear,
        "Add a condition": add_condition,
    },
    call=RollCall(action=checks.call_check, question=checks.called_check),
    gifts=[give_gear],
)
