"""Helping the dying, and potions."""

from pydantic import Field

from rulesets.d20_basic import health, numbers
from rulesets.d20_basic.budget import no_major_action, no_minor_action
from rulesets.d20_basic.checks import Modifier, roll_check
from rulesets.d20_basic.edges import EdgeParam
from rulesets.d20_basic.equipment import Item
from rulesets.d20_basic.numbers import Character, Play, Seen, View, status_of
from rulesets.d20_basic.sheet import Sheet
from rulesets.engine import Choice, Choices, Model, Reason, Refusal, action, against_rules, turns


class Help(Model):
    target: str
    modifier: Modifier = 0
    edge: EdgeParam = None


def _dying_others(view: View, actor: Seen) -> Choices:
    dying = [one for one in view.characters.values() if one.health == "dying"]
    return {"target": [Choice(one.id, one.name) for one in dying if one.id != actor.id]}


def _cannot_help(view: View, actor: Seen) -> Reason:
    if not _dying_others(view, actor)["target"]:
        return "Nobody else is dying."
    return no_major_action(view, actor)


@action("help", "Help", when=_cannot_help, choices=_dying_others)
def help_dying(play: Play, actor: Character, params: Help) -> None:
    target = play.character(params.target)
    if status_of(target) != "dying":
        raise Refusal(f"{target.name} is not dying.", field="target")
    turns.spend(play, actor, "major")
    roll = roll_check(play, actor, "wis", params.modifier, edge=params.edge)
    target.data.stable = roll.total >= numbers.STABILISE_TARGET
    text = f"{actor.name} {'helps' if target.data.stable else 'fails to help'} {target.name}."
    detail = f"Against {numbers.STABILISE_TARGET}."
    data = {"success": target.data.stable}
    play.say("help", text, about=[actor, target], rolls=[roll], detail=detail, data=data)
    health.announce(play, target, "dying")


def potions(sheet: Sheet) -> list[Item]:
    return [item for item in sheet.items if item.does.heals]


class Drink(Model):
    item: str | None = Field(None, description="Which potion; the first by default.")


class GivePotion(Drink):
    target: str


def _pour(play: Play, actor: Character, target: Character, reference: str | None) -> None:
    potion = actor.data.find(reference) if reference else potions(actor.data)[0]
    if potion is None or not potion.does.heals:
        raise Refusal(f"{actor.name} has no such potion.", field="item")
    actor.data.use_up(potion)
    roll = play.roll(actor, potion.does.heals, potion.label)
    what = "drinks a potion" if target is actor else f"gives {target.name} a potion"
    play.say("potion", f"{actor.name} {what}.", about=[actor, target], rolls=[roll])
    health.mend(play, target, max(0, roll.total))


def _no_potion(actor: Seen) -> Reason:
    return None if potions(actor.numbers()[0]) else f"{actor.name} has no potion."


def _cannot_drink(view: View, actor: Seen) -> Reason:
    return _no_potion(actor) or no_minor_action(view, actor)


@action("drink-potion", "Drink a potion", when=_cannot_drink)
def drink_potion(play: Play, actor: Character, params: Drink) -> None:
    turns.spend(play, actor, "minor")
    _pour(play, actor, actor, params.item)


def _unconscious_others(view: View, actor: Seen) -> Choices:
    down = [one for one in view.characters.values() if one.health in ("dying", "stable")]
    return {"target": [Choice(one.id, one.name) for one in down if one.id != actor.id]}


def _cannot_give(view: View, actor: Seen) -> Reason:
    if not _unconscious_others(view, actor)["target"]:
        return "Nobody else is unconscious."
    return _no_potion(actor) or no_major_action(view, actor)


@action("give-potion", "Give a potion", when=_cannot_give, choices=_unconscious_others)
def give_potion(play: Play, actor: Character, params: GivePotion) -> None:
    target = play.character(params.target)
    if status_of(target) == "dead":
        play.check(against_rules("The dead cannot be healed."), target)
    if status_of(target) == "ok":
        play.check(against_rules(f"{target.name} is awake, and drinks their own potions."), target)
    turns.spend(play, actor, "major")
    _pour(play, actor, target, params.item)
