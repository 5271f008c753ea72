"""The actions that give, change, equip, hand over and drop things."""

from typing import Annotated, Any

from pydantic import Field

from rulesets.engine.actions import Choice, Choices, Reason, action
from rulesets.engine.events import GM_ONLY
from rulesets.engine.fields import ANY_CASE, Model, Name, Text
from rulesets.engine.game import AnyCharacter
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Forbidden, Refusal
from rulesets.engine.thing import MAX_QUANTITY, Period, Thing
from rulesets.engine.thing_checks import checked, read_thing
from rulesets.engine.things.holding import give, held, recharge, take_from, tell
from rulesets.engine.things.wording import counted
from rulesets.engine.views import AnyCharacterView, AnyView

Quantity = Annotated[int, Field(ge=1, le=MAX_QUANTITY, title="How many")]
_PLAYERS_OWN = {"name", "description"}


def gain(play: AnyPlay, character: AnyCharacter, thing: Thing) -> None:
    """Give a copy, and say so."""
    give(play, character, thing)
    gained = counted(thing.name, thing.quantity)
    if thing.kind == "item":
        tell(play, character, "loot", f"gains {gained}", {"item": gained})
    elif thing.kind == "ability":
        tell(play, character, "ability", f"gains an ability: {gained}")


class GiveThing(Model):
    thing: Thing


@action("give-thing", "Give a thing", who="gm")
def give_thing(play: AnyPlay, actor: AnyCharacter, params: GiveThing) -> None:
    gain(play, actor, checked(play.ruleset.thing_rules, params.thing, "thing."))


def _cannot_handle(view: AnyView, actor: AnyCharacterView) -> Reason:
    objection = view.ruleset.thing_rules.cannot_handle
    return objection(view, actor) if objection else None


class Gear(Model):
    name: Name = Field(examples=["Rope", "Lantern"])
    quantity: Quantity = 1
    description: Text = ""


@action("add-gear", "Write down gear")
def add_gear(play: AnyPlay, actor: AnyCharacter, params: Gear) -> None:
    give(play, actor, Thing(**params.model_dump()))
    tell(play, actor, "gear", f"writes down {counted(params.name, params.quantity)}")


class Which(Model):
    thing: str = Field(description="Its id or its name.")


def _listed(things: list[Thing]) -> Choices:
    return {"thing": [Choice(one.id, one.name) for one in things]}


def _all(view: AnyView, actor: AnyCharacterView) -> Choices:
    return _listed(list(actor.things))


def _has_nothing(view: AnyView, actor: AnyCharacterView) -> Reason:
    return None if actor.things else f"{actor.name} has no things."


class EditThing(Which):
    changes: dict[str, Any] = Field(description="Each field given takes the place of the old one.")


@action("edit-thing", "Change a thing", when=_has_nothing, choices=_all)
def edit_thing(play: AnyPlay, actor: AnyCharacter, params: EditThing) -> None:
    old, rules = held(actor, params.thing), play.ruleset.thing_rules
    new = read_thing(rules, {**old.model_dump(), **params.changes, "id": old.id}, "changes.")
    changed = {name for name, value in new if value != getattr(old, name)}
    allowed = _PLAYERS_OWN | ({"quantity"} if old.is_plain else set())
    if not (play.seat.is_gm or play.game.solo or (changed <= allowed and old.kind != "condition")):
        raise Forbidden("Only the GM can change what a thing does.")
    if "kind" in changed and "condition" in (old.kind, new.kind):
        raise Refusal(
            "Give it anew to make it a condition, or no longer one.", field="changes.kind"
        )
    if new.slot and new.equipped and changed & {"slot", "equipped"} and rules.fits:
        old.equipped = False
        new.equipped = rules.fits(actor, new)
    for condition in actor.conditions:
        if condition.thing is old:
            condition.name, condition.thing = new.name, new
    actor.things = [new if one is old else one for one in actor.things]
    renamed = f", now called “{new.name}”" if "name" in changed else ""
    tell(play, actor, "edit-thing", f"has a change made to {old.name}{renamed}")


def _belongings(view: AnyView, actor: AnyCharacterView) -> Choices:
    return _listed([one for one in actor.things if one.kind != "condition"])


def _cannot_part(view: AnyView, actor: AnyCharacterView) -> Reason:
    if all(one.kind == "condition" for one in actor.things):
        return f"{actor.name} has no things."
    return _cannot_handle(view, actor)


class Some(Which):
    quantity: Quantity = 1


def part_with(actor: AnyCharacter, reference: str, quantity: int | None = None) -> Thing:
    thing = held(actor, reference)
    if thing.kind == "condition":
        raise Refusal(f"{thing.name} is a condition. Remove it as one.", field="thing")
    return take_from(actor.things, thing, quantity)


@action("drop-thing", "Drop a thing", when=_cannot_part, choices=_belongings)
def drop_thing(play: AnyPlay, actor: AnyCharacter, params: Some) -> None:
    thing = part_with(actor, params.thing, params.quantity)
    verb = "uses up or drops" if thing.kind == "item" else "gives up"
    tell(play, actor, "drop", f"{verb} {counted(thing.name, thing.quantity)}")


class HandOver(Some):
    target: str = Field(title="To")


def takers(view: AnyView, actor: AnyCharacterView) -> list[AnyCharacterView]:
    others = [one for one in view.characters.values() if one.id != actor.id and not one.absent]
    return [] if view.solo else [one for one in others if view.seat.is_gm or one.with_party]


def _gifts(view: AnyView, actor: AnyCharacterView) -> Choices:
    items = _listed([one for one in actor.things if one.kind == "item"])
    return {**items, "target": [Choice(one.id, one.name) for one in takers(view, actor)]}


def _cannot_hand_over(view: AnyView, actor: AnyCharacterView) -> Reason:
    if not any(one.kind == "item" for one in actor.things):
        return f"{actor.name} has no things to hand over."
    if not takers(view, actor):
        return "There is nobody here to give it to."
    return _cannot_handle(view, actor)


@action("hand-thing", "Hand over a thing", when=_cannot_hand_over, choices=_gifts)
def hand_thing(play: AnyPlay, actor: AnyCharacter, params: HandOver) -> None:
    taker = play.character(params.target)
    if taker is actor or not (play.seat.is_gm or taker.with_party):
        raise Refusal("Give it to somebody else in the party.", field="target")
    if held(actor, params.thing).kind != "item":
        raise Refusal("Only an item can change hands.", field="thing")
    gift = part_with(actor, params.thing, params.quantity)
    text = f"{actor.name} gives {counted(gift.name, gift.quantity)} to {taker.name}."
    if actor.numbers_are_open and not actor.is_foe:
        give(play, taker, gift)
        play.say("give", text, about=[actor, taker])
    else:  # it is loot, and the players are not told whose it was
        play.say("give", text, about=[actor, taker], to=GM_ONLY)
        gain(play, taker, gift)


class Equip(Which):
    equipped: bool = True


def _switchable(view: AnyView, actor: AnyCharacterView) -> Choices:
    return _listed([one for one in actor.things if one.can_be_equipped])


def _cannot_equip(view: AnyView, actor: AnyCharacterView) -> Reason:
    if not any(one.can_be_equipped for one in actor.things):
        return f"{actor.name} has no thing to take up or put away."
    objection = view.ruleset.thing_rules.cannot_switch or _cannot_handle
    return objection(view, actor)


@action("equip-thing", "Take up or put away a thing", when=_cannot_equip, choices=_switchable)
def equip_thing(play: AnyPlay, actor: AnyCharacter, params: Equip) -> None:
    thing = held(actor, params.thing)
    if not thing.can_be_equipped:
        raise Refusal(f"{thing.name} is neither held nor worn.", field="thing")
    if thing.equipped == params.equipped:
        return
    if on_switch := play.ruleset.thing_rules.on_switch:
        on_switch(play, actor, thing)
    thing.equipped = params.equipped
    tell(play, actor, "switch", f"{'takes up' if thing.equipped else 'puts away'} {thing.name}")


class Recharge(Model):
    period: Annotated[Period, ANY_CASE] = Field("scene", title="After a")


def _nothing_spent(view: AnyView, actor: AnyCharacterView | None) -> Reason:
    holders = [actor] if actor else view.characters.values()
    spent = any(one.used and one.recharge != "never" for each in holders for one in each.things)
    return None if spent else "No uses are waiting to come back."


@action("recharge-things", "Bring back uses", who="gm", when=_nothing_spent)
def recharge_things(play: AnyPlay, actor: AnyCharacter | None, params: Recharge) -> None:
    recharge(play, params.period, [actor] if actor else None)
