"""Giving and removing conditions."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from rulesets.engine.actions import Choice, Choices, Reason, action
from rulesets.engine.conditions import describe_duration
from rulesets.engine.fields import Model, Name
from rulesets.engine.game import MAX_TURNS, AnyCharacter, Condition
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Refusal
from rulesets.engine.thing import Thing
from rulesets.engine.views import AnyCharacterView, AnyView

_THE_GMS = "The GM ends a condition that lowers your numbers."


class AddCondition(Model):
    name: Name = Field(title="Condition", examples=["prone", "blinded"])
    rounds: int | None = Field(None, ge=1, le=MAX_TURNS)
    until: str | None = Field(None, description="It ends at this character's next turn.")
    edge: Literal["start", "end"] = "start"


def _combatants(view: AnyView, actor: AnyCharacterView) -> Choices:
    order = view.fight.order if view.fight else []
    return {"until": [Choice(key, view.characters[key].name) for key in order]}


@action("add-condition", "Add a condition", choices=_combatants)
def add_condition(play: AnyPlay, actor: AnyCharacter, params: AddCondition) -> None:
    condition = Condition(name=params.name)
    if params.until or params.rounds:
        if play.ruleset.fights is None:
            raise Refusal(f"{play.ruleset.name} has no rounds to count.", field="rounds")
        anchor = play.character(params.until, "until").id if params.until else _now(play, actor)
        condition.until, condition.turns, condition.edge = anchor, params.rounds or 1, params.edge
    _put_on(play, actor, condition)


def inflict(
    play: AnyPlay,
    bearer: AnyCharacter,
    thing: Thing,
    *,
    good: bool = False,
    until: AnyCharacter | None = None,
) -> None:
    """Give a condition that does something. Its rounds count from this turn, or `until`'s."""
    condition = Condition(name=thing.name, thing=thing.model_copy(deep=True))
    if thing.rounds and play.ruleset.fights:
        condition.until, condition.turns = until.id if until else _now(play, bearer), thing.rounds
    _put_on(play, bearer, condition, good or sum(thing.bonuses.values()) > 0)


def _put_on(play: AnyPlay, bearer: AnyCharacter, condition: Condition, good: bool = False) -> None:
    name = condition.name
    same = [one for one in bearer.conditions if one.name.casefold() == name.casefold()]
    if same and condition.thing is None:
        condition.thing = same[0].thing  # given again by name, it only gets a new duration
    bearer.conditions = [*(one for one in bearer.conditions if one not in same), condition]
    lasts = describe_duration(play.game, condition)
    text = f"{bearer.name} gains a condition: {name}{f' ({lasts})' if lasts else ''}."
    play.say("condition", text, about=[bearer], tone="good" if good else "bad", data={"name": name})


def _now(play: AnyPlay, bearer: AnyCharacter) -> str:
    """Rounds are counted from the visible turn in which they were given."""
    fight = play.game.fight
    open_turns = [turn.character for turn in fight.turns] if fight else []
    return next((key for key in open_turns if not play.game.characters[key].hidden), bearer.id)


class RemoveCondition(Model):
    name: Name


def _has_none(view: AnyView, actor: AnyCharacterView) -> Reason:
    if not actor.conditions:
        return f"{actor.name} has no conditions."
    return None if _held(view, actor)["name"] else _THE_GMS


def _curses(held: Sequence[Thing]) -> set[str]:
    """The conditions that lower a number. At a group's table, a player cannot shrug one off."""
    return {
        one.name.casefold()
        for one in held
        if one.kind == "condition" and any(amount < 0 for amount in one.bonuses.values())
    }


def _held(view: AnyView, actor: AnyCharacterView) -> Choices:
    barred = () if view.seat.is_gm or view.solo else _curses(actor.held)
    names = [one["name"] for one in actor.conditions if one["name"].casefold() not in barred]
    return {"name": [Choice(name, name) for name in names]}


@action("remove-condition", "Remove a condition", when=_has_none, choices=_held)
def remove_condition(play: AnyPlay, actor: AnyCharacter, params: RemoveCondition) -> None:
    kept = [one for one in actor.conditions if one.name.casefold() != params.name.casefold()]
    if len(kept) == len(actor.conditions):
        raise Refusal(f"{actor.name} has no condition called “{params.name}”.", field="name")
    if not (play.seat.is_gm or play.game.solo) and params.name.casefold() in _curses(actor.held):
        raise Refusal(_THE_GMS, field="name")
    actor.conditions = kept
    play.say("condition-end", f"{actor.name} loses a condition: {params.name}.", about=[actor])


ACTIONS = [add_condition, remove_condition]
