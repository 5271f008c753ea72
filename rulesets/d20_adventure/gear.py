"""The free text of a sheet: who somebody is, and what they carry."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rulesets.d20_adventure.numbers import Character, Play, Seen, View
from rulesets.d20_adventure.sheet import MAX_GEAR
from rulesets.d20_adventure.weapons import SIDES, Category, Item, find, folded, guess_category
from rulesets.engine import (
    GM_ONLY,
    Choice,
    Choices,
    Line,
    Model,
    Name,
    Reason,
    Refusal,
    Text,
    action,
)
from rulesets.engine.rpg.party import nobody_to_receive, receiver, receivers, tell_of_gift
from rulesets.engine.things import Quantity, Thing, Use, gain


def _log(play: Play, actor: Character, kind: str, text: str, detail: str = "") -> None:
    """What a foe carries is among its secrets."""
    audience = None if actor.numbers_are_open else GM_ONLY
    play.say(kind, text, about=[actor], detail=detail, tone="quiet", to=audience)


class Words(Model):
    """What is left out stays as it is."""

    calling: Line = Field("", title="Calling or skills")
    description: Text = ""
    armor: Line = ""


@action("describe", "Describe")
def describe(play: Play, actor: Character, params: Words) -> None:
    replaced = []
    for name, words in params.model_dump(exclude_unset=True).items():
        if (before := getattr(actor.data, name)) and before != words:
            replaced.append(f"The {name} was: {before}")  # so that no version is ever lost
        setattr(actor.data, name, words)
    _log(play, actor, "describe", f"{actor.name}’s sheet has new words.", " ".join(replaced))


class NewGear(Model):
    name: Name = Field(title="Item", examples=["Sword", "Coil of rope"])
    damage: Annotated[Category | Literal["none"] | None, BeforeValidator(folded)] = Field(
        None, description="Its category as a weapon. If left out, it is guessed from the name."
    )
    quantity: Quantity = 1
    description: Text = ""


@action("add-gear", "Add gear")
def add_gear(play: Play, actor: Character, params: NewGear) -> None:
    """A line of gear has no count and no words, so gear with either is kept as a thing."""
    damage = None if params.damage == "none" else params.damage or guess_category(params.name)
    if params.quantity > 1 or params.description:
        use = Use(attack="fighting", damage=damage) if damage else None
        gain(play, actor, Thing(**params.model_dump(exclude={"damage"}), use=use))
        return
    if len(actor.data.gear) >= MAX_GEAR:
        raise Refusal(f"A sheet holds {MAX_GEAR} things. Drop one first.", field="name")
    actor.data.gear.append(item := Item(name=params.name, damage=damage))
    actor.data.tell_apart()
    _log(play, actor, "loot", f"{actor.name} gains: {params.name}.", _use(item) if damage else "")


def _use(item: Item) -> str:
    return f"A {item.damage} weapon: d{SIDES[item.damage]}." if item.damage else "Not a weapon."


class Carried(Model):
    name: Name = Field(title="Item")  # or its id, which tells two of one name apart


def _carries_nothing(view: View, actor: Seen) -> Reason:
    return None if actor.numbers()[0].gear else f"{actor.name} carries nothing."


def _carried(view: View, actor: Seen) -> Choices:
    return {"name": [Choice(item.id, item.label) for item in actor.numbers()[0].gear]}


def _held(actor: Character, id_or_name: str) -> Item:
    if (item := find(actor.data.gear, id_or_name)) is None:
        raise Refusal(f"{actor.name} carries no such thing.", field="name")
    return item


def _take(actor: Character, id_or_name: str) -> Item:
    actor.data.gear.remove(item := _held(actor, id_or_name))
    return item


class Change(Carried):
    """What is left out stays as it is."""

    new_name: Name | None = Field(None, title="Name")
    damage: Annotated[Category | Literal["none"] | None, BeforeValidator(folded)] = None


@action("change-gear", "Change gear", when=_carries_nothing, choices=_carried)
def change_gear(play: Play, actor: Character, params: Change) -> None:
    item = _held(actor, params.name)
    before, item.name = item.label, params.new_name or item.name
    if params.damage:
        item.damage = None if params.damage == "none" else params.damage
    _log(play, actor, "gear", f"{actor.name}’s {before} is now {item.label}.", _use(item))


@action("drop-gear", "Drop gear", when=_carries_nothing, choices=_carried)
def drop_gear(play: Play, actor: Character, params: Carried) -> None:
    _log(play, actor, "gear", f"{actor.name} drops: {_take(actor, params.name).name}.")


class Gift(Carried):
    target: str = Field(title="To")


def _gifts(view: View, actor: Seen) -> Choices:
    return {**_carried(view, actor), **receivers(view, actor)}


def _nothing_to_give(view: View, actor: Seen) -> Reason:
    return _carries_nothing(view, actor) or nobody_to_receive(view, actor)


@action("give-gear", "Hand over gear", when=_nothing_to_give, choices=_gifts)
def give_gear(play: Play, actor: Character, params: Gift) -> None:
    taker, item = receiver(play, actor, params.target), _take(actor, params.name)
    if len(taker.data.gear) >= MAX_GEAR:
        raise Refusal(f"{taker.name} already carries {MAX_GEAR} things.", field="target")
    taker.data.gear.append(item.model_copy(update={"id": ""}))
    taker.data.tell_apart()
    tell_of_gift(play, actor, taker, item.name)
