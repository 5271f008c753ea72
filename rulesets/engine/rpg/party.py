"""One action for several characters, and what calls and gifts share in every game."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from rulesets.engine import amounts
from rulesets.engine.actions import Action, Choice, Choices, Reason, action
from rulesets.engine.answering import record_answer as record_answer
from rulesets.engine.events import GM_ONLY
from rulesets.engine.fields import Model
from rulesets.engine.game import MAX_CHARACTERS, AnyCharacter, Character, SheetT
from rulesets.engine.play import AnyPlay, Play
from rulesets.engine.refusals import Malformed, Refusal
from rulesets.engine.ruleset import Document, Ruleset
from rulesets.engine.views import AnyCharacterView, AnyView, Snapshot


class ForEach(Model):
    action: str
    who: list[str] = Field(min_length=1, max_length=2 * MAX_CHARACTERS)
    params: Document = Field(default_factory=dict, description="Those of the action.")


def _repeatable(ruleset: Ruleset) -> dict[str, Action]:
    declared = ruleset.party.for_each.values() if ruleset.party else ()
    return {one.name: ruleset.action_named[one.name] for one in declared}


def _nobody_here(view: AnyView, actor: None) -> Reason:
    return None if view.characters else "There are no characters yet."


def _for_each_choices(view: AnyView, actor: None) -> Choices:
    return {
        "action": [Choice(name, one.label) for name, one in _repeatable(view.ruleset).items()],
        "who": [Choice(one.id, one.name) for one in view.characters.values()],
    }


@action("for-each", "Do it for several", who="gm", when=_nobody_here, choices=_for_each_choices)
def for_each(play: AnyPlay, params: ForEach) -> None:
    """Those whom the rules bar are left out, so that one dead hero does not stop a healing."""
    repeatable = _repeatable(play.ruleset)
    if (repeated := repeatable.get(params.action)) is None:
        raise Malformed(
            f"Only these can be done for several at once: {', '.join(repeatable)}.", field="action"
        )
    amounts.unrolled(repeated.params, params.params)
    chosen = [play.character(key, "who") for key in dict.fromkeys(params.who)]
    view = Snapshot(play.ruleset, play.game).view(play.seat)
    if repeated.actor == "none":  # it takes them all together, as to share something out
        play.check(repeated.when(view, None) if repeated.when else None)
        together = {**params.params, "who": params.who}
        repeated.apply(play, params=amounts.rolled(play, repeated.params, together))
        return
    when = repeated.when or (lambda view, actor: None)
    reasons = {one.id: when(view, view.characters[one.id]) for one in chosen}
    able = [one for one in chosen if not view.in_the_way(reasons[one.id])]
    given = amounts.rolled(play, repeated.params, params.params, able or chosen)  # once for all
    arguments = {"params": given} if repeated.takes_params else {}
    for character in chosen:
        reason = reasons[character.id]
        if able and view.in_the_way(reason):
            text = f"{character.name} is left out. {reason}"
            play.say("left-out", text, about=[character], tone="quiet", to=GM_ONLY)
        else:
            play.check(reason, character)
            repeated.apply(play, actor=character, **arguments)


def nobody_to_call(view: AnyView, actor: None) -> Reason:
    return None if callable_party(view)["who"] else "Nobody in the party can roll."


def callable_party(view: AnyView, actor: None = None) -> Choices:
    return {"who": [Choice(one.id, one.name) for one in view.company if not one.down]}


def call_on(play: AnyPlay, who: Sequence[str] | None, kind: str, task: str, data: Document) -> None:
    """Ask those named, or all who can roll. It replaces a call that they have yet to answer."""
    view = Snapshot(play.ruleset, play.game).view(play.seat)
    able = [choice.value for choice in callable_party(view)["who"]]
    called = [play.character(key, "who") for key in dict.fromkeys(who or able)]
    if unable := [one.name for one in called if one.id not in able]:
        raise Refusal(f"{unable[0]} cannot be asked for a roll.", field="who")
    ids = {one.id for one in called}
    play.game.prompts = [
        one for one in play.game.prompts if one.kind != kind or one.character not in ids
    ]
    for character in called:
        play.ask(kind, f"{character.name}: {task}.", character=character, data=data)
    names = ", ".join(one.name for one in called) if who else "everyone"
    play.say("call", f"The GM calls on {names}: {task}.", about=called)


def receivers(view: AnyView, actor: AnyCharacterView) -> Choices:
    living_first = sorted(view.company, key=lambda one: one.defeated)
    return {"target": [Choice(one.id, one.name) for one in living_first if one.id != actor.id]}


def nobody_to_receive(view: AnyView, actor: AnyCharacterView) -> Reason:
    return None if receivers(view, actor)["target"] else "There is nobody here to give it to."


def receiver(play: Play[SheetT, Any, Any], giver: AnyCharacter, target: str) -> Character[SheetT]:
    taker = play.character(target)
    if taker is giver or (taker.npc and not taker.hired):
        raise Refusal("Give it to another player’s character.", field="target")
    return taker


def tell_of_gift(play: AnyPlay, giver: AnyCharacter, taker: AnyCharacter, thing: str) -> None:
    """What comes from a foe is loot, and the players are not told whose it was."""
    text = f"{giver.name} gives {thing} to {taker.name}."
    is_loot = giver.npc and not giver.hired
    play.say("give", text, about=[giver, taker], to=GM_ONLY if is_loot else None)
    if is_loot:
        play.say("loot", f"{taker.name} gains {thing}.", about=[taker])
