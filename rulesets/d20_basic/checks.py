"""Ability checks, plain and opposed."""

from typing import Annotated

from pydantic import Field

from rulesets.d20_basic.budget import unconscious
from rulesets.d20_basic.edges import D20, EdgeParam
from rulesets.d20_basic.equipment import Ability
from rulesets.d20_basic.numbers import TARGETS, Character, Play, Seen, View, check_bonus
from rulesets.d20_basic.sheet import ABILITIES
from rulesets.engine import (
    Choice,
    Choices,
    Model,
    Reason,
    Refusal,
    Roll,
    Sum,
    action,
    only,
    unaimed,
)
from rulesets.engine.things import NO_EDGE, Edge

Modifier = Annotated[int, Field(ge=-100, le=100, description="For the situation.")]


def roll_d20(
    play: Play,
    roller: Character,
    label: str,
    bonus: Sum,
    edge: Edge | None = None,
    secret: bool = False,
    naturals: bool = True,
) -> Roll:
    if edge and not play.game.options.advantage:
        raise Refusal(NO_EDGE, field="edge")
    label = f"{label} with {edge}" if edge else label
    return play.roll(roller, D20[edge], label, bonus, secret=secret, naturals=naturals)


def roll_check(
    play: Play,
    character: Character,
    ability: Ability,
    modifier: int = 0,
    secret: bool = False,
    edge: Edge | None = None,
) -> Roll:
    bonus = check_bonus(character.data, ability, character.held).plus("situation", modifier)
    label = f"{ABILITIES[ability]} check"
    return roll_d20(play, character, label, bonus, edge, secret, naturals=False)


def others(view: View, actor: Seen) -> Choices:
    present = [one for one in view.characters.values() if one.id != actor.id and not one.absent]
    return {
        "target": [Choice(one.id, one.name) for one in present if not (one.defeated or view.solo)]
    }


class Check(Model):
    ability: Ability
    target: int = Field(10, ge=-100, le=1000)
    modifier: Modifier = 0
    secret: bool = False
    edge: EdgeParam = None


def _targets(view: View, actor: Seen) -> Choices:
    return {"target": [Choice(number, f"{word} {number}") for number, word in TARGETS.items()]}


@action("check", "Make a check", when=unconscious, choices=_targets)
def check(play: Play, actor: Character, params: Check) -> None:
    roll = roll_check(play, actor, params.ability, params.modifier, params.secret, params.edge)
    success = roll.total >= params.target
    word = f" ({TARGETS[params.target]})" if params.target in TARGETS else ""
    play.say(
        "check",
        f"{actor.name} {'succeeds' if success else 'fails'} at {ABILITIES[params.ability]} "
        f"against {params.target}{word}{', in secret' if params.secret else ''}.",
        about=[actor],
        rolls=[roll],
        tone="good" if success else "bad",
        data={"success": success},
        to=only(play.seat.id, gm=True) if params.secret else None,
    )


class OpposedCheck(Model):
    ability: Ability
    target: unaimed.Target = None
    against: Ability | None = Field(None, description="The other's ability; the same by default.")
    modifier: Modifier = 0
    edge: EdgeParam = None


def nobody_to_face(view: View, actor: Seen) -> Reason:
    able = (one for one in view.characters.values() if not (one.absent or one.defeated))
    somebody = view.solo or any(one.id != actor.id for one in able)
    return None if somebody else "There is nobody else here."


def _cannot_oppose(view: View, actor: Seen) -> Reason:
    return nobody_to_face(view, actor) or unconscious(view, actor)


@action("opposed-check", "Make an opposed check", when=_cannot_oppose, choices=others)
def opposed_check(play: Play, actor: Character, params: OpposedCheck) -> None:
    rival, against = unaimed.target_of(play, params.target), params.against or params.ability
    if rival is None:
        roll = roll_check(play, actor, params.ability, params.modifier, edge=params.edge)
        score = actor.data.scores[params.ability]
        tie = f"A tie goes to the higher score: {actor.name}’s is {score}."
        unaimed.tell(play, actor, "makes an opposed check", [roll], tie)
        return
    if rival is actor:
        raise Refusal("Choose somebody else to oppose.", field="target")
    while True:
        with play.together():
            ours = roll_check(play, actor, params.ability, params.modifier, edge=params.edge)
            theirs = roll_check(play, rival, against)
        our_rank = ours.total, actor.data.scores[params.ability]
        their_rank = theirs.total, rival.data.scores[against]
        if our_rank != their_rank:
            break
        text = f"{actor.name} and {rival.name} tie, and roll again."
        play.say("opposed", text, about=[actor, rival], rolls=[ours, theirs])
    winner, loser = (actor, rival) if our_rank > their_rank else (rival, actor)
    play.say(
        "opposed",
        f"{winner.name} wins against {loser.name}.",
        about=[actor, rival],
        rolls=[ours, theirs],
        detail="The higher score breaks the tie." if ours.total == theirs.total else "",
        data={"winner": winner.id},
    )
