"""A deed: the GM names the risk, a player rolls, and the GM records what came of it.

Nothing here reads the dice. We do not have the published rules, so the total is the GM's to judge.
"""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rulesets.deeds_and_doers.chapters import sentence
from rulesets.deeds_and_doers.sheet import Character, DiceText, Entry, Play, Seen, View
from rulesets.engine import (
    Choice,
    Choices,
    Line,
    Malformed,
    Model,
    Prompt,
    Reason,
    Refusal,
    Text,
    action,
    add_up,
    against_rules,
    question,
)
from rulesets.engine.notation import DiceError
from rulesets.engine.rpg import conditions, table

# Injuries are the GM's to hand out and to lift.
add_condition = replace(conditions.add_condition, who="gm")
remove_condition = replace(conditions.remove_condition, who="gm")


def _gm_never_rolls(view: View, actor: Seen | None) -> Reason:
    """The GM may still roll for a doer whose player has no phone."""
    if view.seat.is_gm and not view.solo and (actor is None or actor.unhired_npc):
        return against_rules("In Deeds & Doers the GM never rolls. Call for a deed instead.")
    return None


roll = replace(table.roll, when=_gm_never_rolls)


class Call(Model):
    risk: Line = Field(min_length=1, examples=["a long fall"], description="What is at stake.")
    deed: Line = Field("", examples=["leap the chasm"], description="What the doer attempts.")
    expression: DiceText = Field("", title="Dice", description="The dice; by default the table’s.")
    remember: bool = Field(False, description="Make these the table’s dice.")


def _cannot_call(view: View, actor: Seen | None) -> Reason:
    if actor is None:
        return None if view.company else "There are no doers yet."
    if actor.unhired_npc:
        return f"Only players roll, and {actor.name} is the GM’s."
    return against_rules(f"{actor.name} is sitting out.") if actor.absent else None


def _call_choices(view: View, actor: Seen | None) -> Choices:
    dice = view.options.expression
    return {"expression": [Choice(dice, dice)]} if dice else {}


def _attempt(deed: str, risk: str) -> str:
    """The table's words stand after colons, where a word, a phrase or a whole sentence fits."""
    return f"{f'a deed: {sentence(deed)}' if deed else 'a deed.'} The risk: {sentence(risk)}"


def _dice_for(play: Play, params: Call) -> str:
    expression = params.expression or play.game.options.expression
    if not expression:
        raise Malformed("Which dice? Take them from your own copy of the game.", field="expression")
    if params.remember:
        play.game.options.expression = expression
    return expression


@action("call-deed", "Call for a deed", who="gm", when=_cannot_call, choices=_call_choices)
def call_deed(play: Play, actor: Character | None, params: Call) -> None:
    """With no actor, every doer who is here."""
    expression = _dice_for(play, params)
    doers = [actor] if actor else play.game.company
    attempt = _attempt(params.deed, params.risk)
    called = actor.name if actor else "Every doer"
    play.say("call", f"{called} was called to {attempt}", about=doers)
    data = {"deed": params.deed, "risk": params.risk, "expression": expression}
    for doer in doers:
        play.ask("deed", f"{doer.name} is called to {attempt}", character=doer, data=data)


def _has_a_gm(view: View, actor: Seen) -> Reason:
    return None if view.solo else "The GM calls for deeds."


@action("dare-deed", "Dare a deed", when=_has_a_gm, choices=_call_choices)
def dare_deed(play: Play, actor: Character, params: Call) -> None:
    """On a sheet alone, the call and the roll are one step. The outcome is told elsewhere."""
    result = play.roll(actor, _dice_for(play, params), "Deed")
    dared = f"{actor.name} dared {_attempt(params.deed, params.risk)}"
    play.say("deed", dared, about=[actor], rolls=[result])


class Dare(Model):
    modifier: int = Field(0, ge=-100, le=100, description="If the GM gives one.")
    withdraw: bool = Field(False, description="Leave the deed undone.")


@question("deed")
def roll_deed(play: Play, prompt: Prompt, params: Dare) -> None:
    doer, call = play.game.characters[prompt.character or ""], prompt.data
    if params.withdraw:
        play.say("withdraw", f"But {doer.name} left that deed undone.", about=[doer], tone="quiet")
        return
    try:
        result = play.roll(doer, call["expression"], "Deed", add_up([("", params.modifier)]))
    except DiceError as error:
        raise Refusal(f"{error} Withdraw this deed and call it with other dice.") from None
    dared = f"{doer.name} dared {_attempt(call['deed'], call['risk'])}"
    play.say("deed", dared, about=[doer], rolls=[result])
    play.ask(
        "outcome",
        f"{dared} The dice gave {result.total}. What came of it?",
        data={"doer": doer.id, "name": doer.name, "dared": dared, "roll": result.model_dump()},
    )


class Outcome(Model):
    outcome: Text = Field(min_length=1, description="What came of it, for the chronicle.")
    condition: Annotated[Line, Field(max_length=80)] = Field(
        "", description="An injury or condition that the doer now bears."
    )


@question("outcome")
def record_outcome(play: Play, prompt: Prompt, params: Outcome) -> None:
    deed, text = prompt.data, sentence(params.outcome)
    doer = play.game.characters.get(deed["doer"])  # they may have left the table since
    condition = params.condition if doer else ""
    total = deed["roll"]["total"]
    play.game.state.write(Entry(text=text, deed=deed["dared"], total=total, condition=condition))
    play.say(
        "outcome",
        f"So it went for {deed['name']}: {text}",
        about=[doer] if doer else [],
        data={"total": total},
    )
    if doer and condition:
        add_condition.apply(play, doer, conditions.AddCondition(name=condition))
