"""Tests: a d20 against one of the three numbers."""

from typing import Annotated, NamedTuple

from pydantic import Field

from rulesets.d20_adventure import numbers
from rulesets.d20_adventure.numbers import Character, Play, Seen, View
from rulesets.d20_adventure.sheet import Modifier, RollName, WhichRoll
from rulesets.engine import (
    Choice,
    Choices,
    Model,
    Prompt,
    Reason,
    Refusal,
    Roll,
    Sum,
    action,
    against_rules,
    only,
    question,
)
from rulesets.engine.rpg.party import call_on, callable_party, nobody_to_call
from rulesets.engine.things import NO_EDGE, Edge

WithEdge = Annotated[Edge | None, Field(title="Advantage", description="A house rule.")]
_D20: dict[Edge | None, str] = {None: "d20", "advantage": "2d20kh1", "disadvantage": "2d20kl1"}


class Attempt(NamedTuple):
    roll: Roll
    number: Sum

    @property
    def success(self) -> bool:
        return numbers.succeeds(self.roll.total, self.number.total)

    @property
    def detail(self) -> str:
        if len(self.number.parts) == 1:
            return f"Needs {self.number.total}+."
        return f"Needs {self.number.total}+ = {self.number.text}."


def attempt(
    play: Play,
    roller: Character,
    label: str,
    number: Sum,
    edge: Edge | None = None,
    *,
    secret: bool = False,
) -> Attempt:
    if edge and not play.game.options.advantage:
        raise Refusal(NO_EDGE, field="edge")
    return Attempt(play.roll(roller, _D20[edge], label, secret=secret), number)


def others(view: View, actor: Seen) -> Choices:
    present = [one for one in view.characters.values() if not (one.absent or one.defeated)]
    return {
        "target": [
            Choice(one.id, one.name) for one in present if one.id != actor.id and not view.solo
        ]
    }


def defeated(view: View, actor: Seen) -> Reason:
    return against_rules(f"{actor.name} is defeated.") if actor.defeated else None


class Task(Model):
    roll: WhichRoll = "skill"
    modifier: Modifier = 0
    challenge: int | None = Field(None, ge=0, le=20, description="If the task has one.")

    def number_for(self, character: Character | Seen, foe: Character | Seen | None = None) -> Sum:
        challenge = self.challenge
        if challenge is None or character.npc:
            challenge = numbers.challenge_between(character, foe)
        return numbers.number_for(character, self.roll, self.modifier, challenge)


class Check(Task):
    target: str | None = Field(None, description="A foe whose challenge counts.")
    secret: bool = False
    edge: WithEdge = None


def _task_name(roll: RollName) -> str:
    return f"a {roll.title()} test"


def _test(play: Play, actor: Character, params: Check) -> None:
    foe = play.character(params.target) if params.target else None
    number = params.number_for(actor, foe)
    tried = attempt(play, actor, params.roll.title(), number, params.edge, secret=params.secret)
    verb = "passes" if tried.success else "fails"
    against = f" against {foe.name}" if foe else ""
    secretly = ", in secret" if params.secret else ""
    # An audience that is named gets the event whole, which would tell a player the challenge.
    closed = params.secret and not play.seat.is_gm and foe and not foe.numbers_are_open
    play.say(
        "check",
        f"{actor.name} {verb} {_task_name(params.roll)}{against}{secretly}.",
        about=[actor, foe] if foe else [actor],
        rolls=[tried.roll],
        detail="" if closed else tried.detail,
        tone="good" if tried.success else "bad",
        data={"success": tried.success},
        to=only(play.seat.id, gm=True) if params.secret else None,
    )


@action("check", "Make a test", when=defeated, choices=others)
def check(play: Play, actor: Character, params: Check) -> None:
    _test(play, actor, params)


class Call(Task):
    modifier: Modifier = Field(0, title="Harder by", description="Minus is easier.")
    who: list[str] | None = Field(None, max_length=100, title="Only these")


@action("call-check", "Ask for a test", who="gm", when=nobody_to_call, choices=callable_party)
def call_check(play: Play, params: Call) -> None:
    task = f"make {_task_name(params.roll)}"
    call_on(play, params.who, "check", task, params.model_dump(exclude={"who"}))


class Reply(Model):
    decline: bool = False
    modifier: Modifier = 0
    edge: WithEdge = None


@question("check")
def called_check(play: Play, prompt: Prompt, params: Reply) -> None:
    actor, task = play.game.characters[prompt.character or ""], Check(**prompt.data)
    if params.decline:
        play.say("call", f"{actor.name} does not try.", about=[actor], tone="quiet")
        return
    task.modifier, task.edge = task.modifier + params.modifier, params.edge
    _test(play, actor, task)
