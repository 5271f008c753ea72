"""The free text of a sheet: who somebody is, and what they carry."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rulesets.d20_adventure.numbers import Character, Play, Seen, View
from rulesets.d20_adventure.sheet import MAX_GEAR
from rulesets.d20_adventure.weapons import Category, Item, folded, guess_category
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
    name: Name = Field(examples=["Sword", "Coil of rope"])
    damage: Annotated[Category | Literal["none"] | None, BeforeValidator(folded)] = Field(
        None, description="Its category as a weapon. If left out, it is guessed from the name."
    )


@action("add-gear", "Add gear")
def add_gear(play: Play, actor: Character, params: NewGear) -> None:
    if len(actor.data.gear) >= MAX_GEAR:
        raise Refusal(f"A sheet holds {MAX_GEAR} things. Drop one first.", field="name")
    damage = None if params.damage == "none" else params.damage or guess_category(params.name)
    actor.data.gear.append(Item(name=params.name, damage=damage))
    _log(play, actor, "loot", f"{actor.name} gains: {params.name}.")


class Carried(Model):
    name: Name


def _carries_nothing(view: View, actor: Seen) -> Reason:
    return None if actor.numbers()[0].gear else f"{actor.name} carries nothing."


def _carried(view: View, actor: Seen) -> Choices:
    return {"name": [Choice(item.name, item.name) for item in actor.numbers()[0].gear]}


@action("drop-gear", "Drop gear", when=_carries_nothing, choices=_carried)
def drop_gear(play: Play, actor: Character, params: Carried) -> None:
    item = next((one for one in actor.data.gear if folded(one.name) == folded(params.name)), None)
    if item is None:
        raise Refusal(f"{actor.name} carries no such thing.", field="name")
    actor.data.gear.remove(item)
    _log(play, actor, "gear", f"{actor.name} drops: {item.name}.")
