"""The GM's word on a power: Resistance, ending a foe, and the two that may be declined.

The GM is asked about every power that is aimed at a foe, so that being asked does not tell the
players who holds a Resistance card.
"""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rulesets.card_rpg import hands, harm
from rulesets.card_rpg.cards import Face
from rulesets.card_rpg.flow import RULING
from rulesets.card_rpg.numbers import View, foe_numbers, status_of
from rulesets.card_rpg.powers import take_effect
from rulesets.card_rpg.rolling import refresh_rescue
from rulesets.card_rpg.skills import folded, listed
from rulesets.card_rpg.state import Cast, Character, Play
from rulesets.engine import Choice, Choices, Model, Prompt, PromptView, Refusal, Text, question
from rulesets.engine.rpg.party import record_answer

MAY_BE_DECLINED = ("Divination", "Master Thief")

Outcome = Literal["works", "ends", "resisted", "declined"]


def is_put_to_the_gm(face: Face, targets: list[Character]) -> bool:
    return face.name in MAY_BE_DECLINED or (
        face.kind != "item" and any(o.unhired_npc for o in targets)
    )


def resolve(play: Play, face: Face, cast: Cast) -> None:
    """Let a played card work, or put it to the GM."""
    actor, targets = play.game.characters[cast.by], _targets(play, cast)
    if is_put_to_the_gm(face, targets):
        foes = [one.name for one in targets if one.unhired_npc]
        on = f" on {listed(foes, 'and')}" if foes else ""
        text = f"{actor.name} plays {face.name}{on}."
        play.ask(RULING, text, data=cast.model_dump(), private=face.model_dump())
        play.say("ruling", "The GM will say what comes of it.", about=[actor], tone="quiet")
    else:
        _work(play, face, cast, targets)


def _targets(play: Play, cast: Cast) -> list[Character]:
    return [play.game.characters[key] for key in cast.targets if key in play.game.characters]


def _work(play: Play, face: Face, cast: Cast, targets: list[Character]) -> None:
    if not cast.targets:
        take_effect(play, face, cast, None)
    for target in targets:
        take_effect(play, face, cast, target)


class Ruling(Model):
    outcome: Annotated[Outcome, BeforeValidator(folded)] = "works"
    foes: list[str] | None = Field(
        None, max_length=100, description="Those that it ends, or that resist; by default all."
    )
    reply: Text = Field("", description="What the GM says, such as a Divination's answer.")


def outcomes(view: View, prompt: PromptView) -> Choices:
    targets = [view.characters[key] for key in prompt.data["targets"] if key in view.characters]
    foes = [one for one in targets if one.unhired_npc and one.data]
    options = [Choice("works", "It works")]
    if any(not one.down for one in foes):
        options.append(Choice("ends", f"It ends the foe{'s' if len(foes) > 1 else ''}"))
    if any(foe_numbers(one.numbers()[0]).resistance for one in foes):
        options.append(Choice("resisted", "Play Resistance"))
    options.append(Choice("declined", "Decline, and hand it back"))
    return {"outcome": options, "foes": [Choice(one.id, one.name) for one in foes]}


@question(RULING, choices=outcomes)
def rule_on_power(play: Play, prompt: Prompt, params: Ruling) -> None:
    cast, face = Cast.model_validate(prompt.data), Face.model_validate(prompt.private)
    actor, targets = play.game.characters[cast.by], _targets(play, cast)
    chosen = [
        one for one in targets if one.unhired_npc and (not params.foes or one.id in params.foes)
    ]
    if params.outcome == "declined":
        _hand_back(play, actor, face)
        _settle_roll(play, actor, cast, worked=False)
    elif params.outcome == "resisted":
        resisting = _resist(play, face, chosen)
        others = [one for one in targets if one not in resisting]
        _settle_roll(play, actor, cast, worked=bool(others))
        _work(play, face, cast, others)
    else:
        play.say("ruling", f"{actor.name}’s {face.name} works.", about=[actor], tone="good")
        _settle_roll(play, actor, cast, worked=True)
        ended = chosen if params.outcome == "ends" else []
        for foe in ended:  # so that the log does not call it weakened first
            numbers = foe.data.foe = foe_numbers(foe.data)
            numbers.taken = max(numbers.taken, numbers.successes - 1)
        _work(play, face, cast, targets)
        for foe in ended:
            if status_of(foe) == "ok":
                harm.beat(play, foe)
    if params.reply:
        play.say("ruling", f"The GM says: {params.reply}", about=[actor])


def _settle_roll(play: Play, actor: Character, cast: Cast, *, worked: bool) -> None:
    """What the ruling means for the roll that the card rescued, or stood in for."""
    if not worked:
        record_answer(play, cast.call, success=False)
    if cast.rescue is None:
        return
    state = play.game.state
    for roll in (state.rolls.get(actor.id), state.lead.roll if state.lead else None):
        if roll and roll.rescue == cast.rescue:
            roll.success, roll.rescue = worked, None
            roll.in_vain = roll.in_vain if worked else [*roll.in_vain, cast.card]
    text = f"{actor.name} succeeds after all." if worked else f"{actor.name}’s failure stands."
    play.say("rescue", text, about=[actor], tone="good" if worked else "bad")
    refresh_rescue(play, actor)


def _hand_back(play: Play, actor: Character, face: Face, why: str = "The GM declines") -> None:
    hands.unspend(actor.data, face)
    text = f"{why}, and {actor.name} keeps {face.name}."
    play.say("card-back", text, about=[actor], data={"card": face.name})


def lapse(play: Play, prompt: Prompt, why: str) -> None:
    """A power that the GM has not ruled on does nothing, and so is not spent."""
    cast, face = Cast.model_validate(prompt.data), Face.model_validate(prompt.private)
    play.game.prompts.remove(prompt)
    _hand_back(play, play.game.characters[cast.by], face, why)
    _settle_roll(play, play.game.characters[cast.by], cast, worked=False)


def lapse_the_needless(play: Play, player: Character) -> None:
    """Those of a player's waiting powers whose foes have all been beaten, or have left."""
    for prompt in [one for one in play.game.prompts if one.kind == RULING]:
        if prompt.data["by"] == player.id and prompt.data["targets"]:
            targets = _targets(play, Cast.model_validate(prompt.data))
            if not prompt.private["clears"] and all(status_of(o) == "beaten" for o in targets):
                lapse(play, prompt, "Nobody is left to play it on")


def _resist(play: Play, face: Face, foes: list[Character]) -> list[Character]:
    resisting = [one for one in foes if foe_numbers(one.data).resistance]
    if not resisting:
        raise Refusal("No foe that it is aimed at has a Resistance card.", field="outcome")
    for foe in resisting:
        foe_numbers(foe.data).resistance -= 1
        text = f"{foe.name} plays Resistance and shrugs off {face.name}."
        play.say("resist", text, about=[foe], tone="bad")
    return resisting
