"""Rolling a skill: of one's own accord, at the GM's call, or behind a leader."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rulesets.card_rpg import flow
from rulesets.card_rpg.flow import CALL, cannot_act
from rulesets.card_rpg.numbers import Seen, Using, View, handful_for, status_of, ways_to_fight
from rulesets.card_rpg.rolling import attempt, conclude, describe, lacks_dice, task_for
from rulesets.card_rpg.skills import SKILLS, Skill, listed
from rulesets.card_rpg.state import Character, LastRoll, Modifier, Play, TargetNumber, Task
from rulesets.engine import (
    Choice,
    Choices,
    Forbidden,
    Model,
    Name,
    Prompt,
    Reason,
    Refusal,
    Roll,
    action,
    question,
    unaimed,
)
from rulesets.engine.rpg.party import record_answer
from rulesets.engine.things import Edge


def _typed_number(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,9}", value.strip()):
        value = int(value)
    # Without this, the error would be about the union's two halves.
    if isinstance(value, int | float) and not (-100 <= value <= 1000 and value == int(value)):
        raise ValueError("this should be a whole number from -100 to 1000")
    return value


Target = Annotated[
    TargetNumber | Name | None,
    BeforeValidator(_typed_number),
    Field(description='A number, a word such as "hard", or a foe. Tricky, if left out.'),
]


class Circumstances(Model):
    modifier: Modifier = 0
    injured: bool = Field(False, description="Injuries matter: each is −1.")
    edge: Edge | None = Field(None, title="Advantage", description="A house rule.")


class Check(Circumstances):
    skill: Skill
    target: Target = None
    using: Using | None = Field(None, description="Whose dice, for Violence.")


def _targets(view: View, actor: Seen | None) -> list[Choice]:
    numbers = [Choice(n, f"{word} {n}") for word, n in view.options.targets.items()]
    return [*numbers, *(Choice(foe.id, foe.name) for foe in flow.seen_foes(view))]


def _check_choices(view: View, actor: Seen) -> Choices:
    sheet, derived = actor.numbers()
    return {
        "skill": [Choice(skill, skill.title()) for skill in SKILLS if derived.dice.get(skill)],
        "target": _targets(view, actor),
        "using": [Choice(way, way) for way in ways_to_fight(sheet, view.state, actor.id)],
    }


def _roll(play: Play, actor: Character, params: Check) -> None:
    """A roll that the GM has called for is made on the GM's terms."""
    task = task_for(play, params.skill, params.target, params.modifier, params.injured, params.edge)
    call = None
    for prompt, called in flow.calls_on(play, actor):
        meant = called.skill == task.skill if params.target is None else called.is_same_check(task)
        if meant and _still_stands(play, called):
            flow.drop(play, [prompt])
            task, call = called, prompt.id
            task.modifier = params.modifier or called.modifier
            task.injured |= params.injured
            task.edge = params.edge or called.edge
            break
    attempt(play, actor, task, params.using, call=call)


@action("check", "Roll a skill", when=cannot_act, choices=_check_choices)
def check(play: Play, actor: Character, params: Check) -> None:
    _roll(play, actor, params)


class Attack(Circumstances):
    target: Name | None = Field(None, description="A foe; for a sheet alone, a number or nobody.")
    using: Using | None = None


def _cannot_attack(view: View, actor: Seen) -> Reason:
    if not (view.solo or flow.seen_foes(view)):
        return "There is no foe to attack."
    return cannot_act(view, actor)


def _foes(view: View, actor: Seen) -> Choices:
    return {"target": [Choice(foe.id, foe.name) for foe in flow.seen_foes(view)]}


@action("attack", "Attack", when=_cannot_attack, choices=_foes)
def attack(play: Play, actor: Character, params: Attack) -> None:
    if params.target is None:
        unaimed.target_of(play, None)  # which a group's table refuses
    _roll(play, actor, Check(skill="violence", **params.model_dump(exclude_unset=True)))


class Call(Circumstances):
    skill: Skill
    target: Target = None
    who: list[str] | None = Field(None, max_length=100, description="By default, all who can.")


def _able(view: View) -> list[Seen]:
    return [one for one in view.company if cannot_act(view, one) is None]


def _nobody_to_call(view: View, actor: None) -> Reason:
    return None if _able(view) else "Nobody here can roll."


def _call_choices(view: View, actor: None) -> Choices:
    return {"target": _targets(view, None), "who": [Choice(c.id, c.name) for c in _able(view)]}


def can_roll(play: Play, character: Character, task: Task) -> bool:
    pool = handful_for(character.data, play.game.state, character.id, task)
    return flow.can_act(character) and bool(pool.dice)


@action("call-check", "Call for a roll", who="gm", when=_nobody_to_call, choices=_call_choices)
def call_check(play: Play, params: Call) -> None:
    task = task_for(play, params.skill, params.target, params.modifier, params.injured, params.edge)
    named = [flow.aim_at(play, key, "who") for key in dict.fromkeys(params.who or [])]
    for one in named:
        if flow.can_act(one) and not can_roll(play, one, task):
            play.check(lacks_dice(one.name, task.skill), one)
            task.spare_die = True
    called = [one for one in named or play.game.company if can_roll(play, one, task)]
    if not called or len(called) < len(named):
        unable = listed([one.name for one in named if one not in called], "and") or "The party"
        raise Refusal(f"{unable} cannot roll {task.skill.title()}.", field="who")
    for character in called:
        flow.drop(play, flow.prompts_of(play, CALL, character))
        text = f"{character.name}: roll {describe(play, task)}."
        play.ask(CALL, text, character=character, data=task.model_dump())
    everyone = len(called) == len(play.game.company) > 1
    names = "everyone" if everyone else listed([one.name for one in called], "and")
    play.say("call", f"The GM calls on {names}: {describe(play, task)}.", about=called)


def _still_stands(play: Play, task: Task) -> bool:
    foe = flow.in_sight(play, task.foe)
    return task.foe is None or (foe is not None and status_of(foe) == "ok")


class CallAnswer(Model):
    using: Using | None = None
    cancel: bool = Field(False, description="The GM withdraws the call.")


@question(CALL)
def answer_call(play: Play, prompt: Prompt, params: CallAnswer) -> None:
    actor, task = play.game.characters[prompt.character or ""], Task.model_validate(prompt.data)
    if params.cancel and not play.seat.is_gm:
        raise Forbidden("Only the GM can withdraw a call.")
    if params.cancel or not (_still_stands(play, task) and can_roll(play, actor, task)):
        play.say("call", f"{actor.name} need not roll after all.", about=[actor], tone="quiet")
    else:
        attempt(play, actor, task, params.using, call=prompt.id)


def cannot_follow(view: View, actor: Seen) -> Reason:
    lead = view.state.lead
    if lead is None or lead.by == actor.id:
        return "No ally has played Leadership."
    if actor.id in lead.followers:
        return f"{actor.name} has already used that roll."
    if lead.roll.rescue:
        return "The GM has yet to say whether that roll is rescued."
    return cannot_act(view, actor)


@action("follow-lead", "Use the leader’s roll", when=cannot_follow)
def follow_lead(play: Play, actor: Character) -> None:
    lead = play.game.state.lead
    assert lead is not None
    leader, roll = play.game.characters[lead.by], lead.roll
    lead.followers.append(actor.id)
    calls = [prompt for prompt, task in flow.calls_on(play, actor) if task.is_same_check(roll.task)]
    flow.drop(play, calls)
    play.say(
        "check",
        f"{actor.name} follows {leader.name}’s lead, and "
        f"{'succeeds' if roll.success else 'fails'} at {describe(play, roll.task)}.",
        about=[actor, leader],
        tone="good" if roll.success else "bad",
        data={"success": roll.success},
    )
    call = calls[0].id if calls else None
    record_answer(play, call, success=roll.success, roll=Roll(total=roll.total, roller=leader.id))
    own = Task.model_validate(calls[0].data).threat if calls else None
    task = roll.task.model_copy(update={"threat": own})
    followed = LastRoll(task=task, total=roll.total, success=roll.success, call=call)
    conclude(play, actor, followed)


def _no_failure(view: View, actor: Seen | None) -> Reason:
    if actor is None:
        failed = flow.awaiting_consequence(view.state, view.prompts)
        return None if failed else "Nobody has a failed roll to settle."
    roll = view.state.rolls.get(actor.id)
    return None if roll and not roll.success else f"{actor.name} has no failed roll to settle."


@action("settle-roll", "Settle a failed roll with no card", who="gm", when=_no_failure)
def settle_roll(play: Play, actor: Character | None) -> None:
    """With no actor, every failed roll whose player is not still choosing a rescue."""
    game = play.game
    failed = [game.characters[key] for key in flow.awaiting_consequence(game.state, game.prompts)]
    settled = [actor] if actor else failed
    for character in settled:
        flow.close_roll(play, character)
    rolls = "the failed rolls" if settled[1:] else f"{settled[0].name}’s roll"
    play.say("settle", f"The story goes on from {rolls}.", about=settled, tone="quiet")
