"""Playing a card from the hand."""

from rulesets.card_rpg import flow, hands, harm
from rulesets.card_rpg.aiming import VOLLEY, PlayCard, read_cast
from rulesets.card_rpg.cards import POWERS, Face, describe_roll, face_of
from rulesets.card_rpg.numbers import Seen, View, bonus
from rulesets.card_rpg.outcomes import carry_out_threat
from rulesets.card_rpg.powers import FORMS
from rulesets.card_rpg.rolling import attempt, describe, kept_highest, number_to_reach, task_for
from rulesets.card_rpg.rulings import is_put_to_the_gm, resolve
from rulesets.card_rpg.sheet import Held
from rulesets.card_rpg.skills import SkillName, listed
from rulesets.card_rpg.state import Cast, Character, LastRoll, Play, Task
from rulesets.engine import (
    Choice,
    Choices,
    Model,
    Name,
    Prompt,
    PromptView,
    Reason,
    Refusal,
    action,
    against_rules,
    question,
)
from rulesets.engine.rpg.party import record_answer

# Powers that are kept if their roll fails.
ROLLED: dict[str, SkillName] = {"Accuse": "deceive", "Possession": "persuade"}
# These ready someone for a roll, so the GM's call still stands after them.
_PREPARING = {*FORMS, "Frenzy", "Grow or Shrink", "Leadership", "Radiance", "Bless"}
_ONLY_THE_ROLL: dict[str, object] = {"clears": [], "harms": 0, "leaves": None}


def can_rescue(face: Face, roll: LastRoll | None) -> bool:
    return roll is not None and roll.can_be_rescued_by(face)


def why_not_now(face: Face, roll: LastRoll | None, choice: str = "") -> Reason:
    """`roll` is the latest of the card's holder."""
    if face.use == "held":
        return f"{face.name} is not played. It counts for as long as you hold it."
    if face.name == "Leadership" and roll is None:
        return against_rules("Leadership is played after a roll of yours.")
    if (face.only_rescues or choice == "rescue") and not can_rescue(face, roll):
        if roll and face.name in roll.in_vain:
            return against_rules(
                f"{face.name} has been tried on that roll, and the failure stands."
            )
        return against_rules(
            f"{face.name} is played after your failed {describe_roll(face.rescues)}."
        )
    return None


def own_bonus(face: Face) -> list[tuple[str, int]]:
    """To the roll that the card takes."""
    return [(face.name, face.bonuses["attack"])] if face.rolls and "attack" in face.bonuses else []


def _playable(view: View, actor: Seen) -> list[str]:
    roll = view.state.rolls.get(actor.id)
    hand = actor.numbers()[0].hand
    return list(dict.fromkeys(held.name for held in hand if not why_not_now(held.face, roll)))


def _cannot_play(view: View, actor: Seen) -> Reason:
    if reason := flow.cannot_act(view, actor):
        return reason
    if _playable(view, actor):
        return None
    return against_rules(f"{actor.name} has no card that can be played now.")


def _choices(view: View, actor: Seen) -> Choices:
    present = [one for one in view.characters.values() if not (one.hidden or one.absent)]
    return {
        "card": [Choice(name, name) for name in _playable(view, actor)],
        "target": [Choice(one.id, one.name) for one in present],
        "targets": [Choice(one.id, one.name) for one in flow.seen_foes(view)],
    }


@action("play-card", "Play a card", when=_cannot_play, choices=_choices)
def play_card(play: Play, actor: Character, params: PlayCard) -> None:
    held = hands.require(actor, params.card)
    face, roll = held.face, play.game.state.rolls.get(actor.id)
    cast = read_cast(play, actor, face, params)
    play.check(why_not_now(face, roll, cast.choice), actor)
    if face.only_rescues or (can_rescue(face, roll) and cast.choice != "track"):
        _rescue(play, actor, held, roll)
        return
    call, called = _take_the_call(play, actor, face, cast)
    if face.name in ROLLED:
        task = _task(play, ROLLED[face.name], cast, params, called)
        _roll_for_it(play, actor, held, cast, task, call)
        return
    _lay_down(play, actor, held, cast)
    if face.name != "Leadership" and face.kind != "item":
        flow.close_roll(play, actor)
    if face.rolls or cast.choice == "weaken":
        if params.difficulty is None:
            params.difficulty = face.difficulty
        task = _task(play, face.rolls or "conviction", cast, params, called)
        task.aided, cast.design = own_bonus(face), held.custom
        if attempt(play, actor, task, cast=cast, call=call):
            resolve(play, face, cast)
        return
    if face.name != "Leadership":
        flow.mark_acted(play, actor)
    success, cast.call = True, call
    if face.name == "Arrow Storm":
        hits = _volley(play, actor, cast, params)
        success, cast.targets = bool(hits), [task.foe for task in hits if task.foe]
    record_answer(play, call, success=success)
    resolve(play, face, cast)


def _lay_down(play: Play, actor: Character, held: Held, cast: Cast) -> None:
    targets = [one for key in cast.targets if (one := flow.in_sight(play, key))]
    others = [one.name for one in targets if one is not actor]
    on = f" on {listed(others, 'and')}" if others else ""
    how = ", ".join(filter(None, [cast.choice, cast.subject]))
    text = f"{actor.name} plays {held.name}{on}{f' ({how})' if how else ''}."
    if held.face.succeeds and cast.choice != "trick":
        text += " It succeeds with no roll."
    hands.spend(actor.data, held)
    play.say("card", text, about=[actor], tone="good", data={"card": held.name})


def _take_the_call(
    play: Play, actor: Character, face: Face, cast: Cast
) -> tuple[str, Task] | tuple[None, None]:
    """A power stands in place of the roll that the GM has called for. Gives its id and task."""
    for prompt, task in flow.calls_on(play, actor):
        if face.succeeds and cast.choice != "trick":
            fits = task.skill in face.succeeds
        else:
            fits = face.kind != "item" and face.name not in _PREPARING and cast.choice != "fight"
        if fits:
            flow.drop(play, [prompt])
            return prompt.id, task
    return None, None


def _task(play: Play, skill: SkillName, cast: Cast, params: PlayCard, called: Task | None) -> Task:
    foes = [key for key in cast.targets if play.game.characters[key].unhired_npc]
    target, modifier, injured = params.difficulty, params.modifier, params.injured
    if called and called.skill == skill:
        target = called.target if target is None else target
        modifier, injured = modifier or called.modifier, injured or called.injured
    edge = params.edge or (called.edge if called and called.skill == skill else None)
    return task_for(play, skill, foes[0] if foes else target, modifier, injured, edge)


def _roll_for_it(
    play: Play, actor: Character, held: Held, cast: Cast, task: Task, call: str | None
) -> None:
    for key in cast.targets if held.name == "Possession" else []:
        if reason := harm.why_warded(play, play.game.characters[key], "possession"):
            play.check(reason, actor)
            cast.past_wards = True
    if attempt(play, actor, task, cast=cast, call=call):
        _lay_down(play, actor, held, cast)
        resolve(play, held.face, cast)
    else:
        play.say("card-back", f"{actor.name} keeps {held.name}.", about=[actor], tone="quiet")


def _volley(play: Play, actor: Character, cast: Cast, params: PlayCard) -> list[Task]:
    """Returns the shots that hit. Shots that no foe takes go at targets in the story."""
    shots = max(len(cast.targets), params.shots or len(cast.targets) or len(VOLLEY))
    aims = [*cast.targets, *[params.difficulty] * (shots - len(cast.targets))]
    tasks = [task_for(play, "violence", aim, params.modifier, params.injured) for aim in aims]
    plus = bonus(actor.data, tasks[0], cards=False)
    dice = play.throw(actor, VOLLEY[:shots], "Arrow Storm")
    hit = []
    for number, (task, die) in enumerate(zip(tasks, dice, strict=True), 1):
        roll = kept_highest(actor, [die], f"Shot {number}", plus)
        success, foe = roll.total >= number_to_reach(play, task), flow.in_sight(play, task.foe)
        play.say(
            "shot",
            f"Shot {number} {'hits' if success else 'misses'}{f' {foe.name}' if foe else ''}.",
            about=[actor, *([foe] if foe else [])],
            rolls=[roll],
            tone="good" if success else "",
        )
        if success:
            hit.append(task)
    return hit


def _rescue(play: Play, actor: Character, held: Held, roll: LastRoll | None) -> None:
    cast = Cast(card=held.name, by=actor.id)
    _lay_down(play, actor, held, cast)
    if roll is None or roll.success:
        return  # the GM has overridden the card's timing
    foe = None if roll.cast else flow.in_sight(play, roll.task.foe)
    if foe and is_put_to_the_gm(held.face, [foe]):
        cast.call, cast.rescue = roll.call, play.new_id()
    lead = play.game.state.lead
    for one in [roll, *([lead.roll] if lead and lead.by == actor.id else [])]:
        one.success, one.rescue = True, cast.rescue
    flow.drop(play, flow.prompts_of(play, flow.RESCUE, actor))
    record_answer(play, roll.call, success=True)
    if cast.rescue is None:
        text = f"{actor.name} succeeds after all at {describe(play, roll.task)}."
        play.say("rescue", text, about=[actor], tone="good")
    if roll.cast is None:
        if foe:
            cast.targets = [foe.id]
            resolve(play, held.face.model_copy(update=_ONLY_THE_ROLL), cast)
    elif roll.cast.design:
        resolve(play, face_of(roll.cast.design), roll.cast)
    elif roll.cast.card not in ROLLED:
        resolve(play, POWERS[roll.cast.card], roll.cast)
    elif riding := hands.in_hand(actor.data, roll.cast.card):
        _lay_down(play, actor, riding, roll.cast)
        resolve(play, riding.face, roll.cast)


class RescueAnswer(Model):
    card: Name | None = None


def _rescue_cards(view: View, prompt: PromptView) -> Choices:
    return {"card": [Choice(name, name) for name in prompt.data["cards"]]}


@question(flow.RESCUE, choices=_rescue_cards)
def answer_rescue(play: Play, prompt: Prompt, params: RescueAnswer) -> None:
    """With no card, the failure stands."""
    actor = play.game.characters[prompt.character or ""]
    if params.card is None:
        play.say("settle", f"{actor.name} lets the roll stand.", about=[actor], tone="quiet")
        carry_out_threat(play, actor)
        return
    held, roll = hands.require(actor, params.card), play.game.state.rolls.get(actor.id)
    if held.face.use == "held" or not can_rescue(held.face, roll):
        raise Refusal(f"{held.name} cannot rescue that roll.", field="card")
    _rescue(play, actor, held, roll)
