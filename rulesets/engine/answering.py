"""Keeps the table's calls in step with the rule that has just run, so that no screen guesses."""

from collections.abc import Sequence

from rulesets.engine.calls import Call, CallAnswer
from rulesets.engine.events import Event
from rulesets.engine.game import AnyGame, Prompt
from rulesets.engine.play import AnyPlay
from rulesets.engine.rolls import Roll
from rulesets.engine.ruleset import RollCall, Ruleset

FINISHED_CALLS_KEPT = 3
_UNWORDED = "The GM calls for a roll."


def record_answer(
    play: AnyPlay, prompt_id: str | None, *, success: bool | None, roll: Roll | None = None
) -> None:
    """Say how a called roll went, now or after all. Without a `roll`, the earlier one stands."""
    for call in play.game.calls:
        for answer in call.answers:
            if answer.prompt == prompt_id:
                answer.waits_on, answer.success, answer.roll = None, success, roll or answer.roll


def keep_calls(before: AnyGame, play: AnyPlay) -> None:
    if play.ruleset.party is None or (rules := play.ruleset.party.call) is None:
        return
    game, earlier = play.game, {prompt.id for prompt in before.prompts}
    fresh = [prompt for prompt in game.prompts if prompt.id not in earlier]
    asked = _asking(rules, fresh)
    game.calls += _unlisted_calls(rules, before)
    for call in game.calls:
        call.answers = [one for one in call.answers if _settle(play, rules, one, fresh)]
    if asked:
        said = (one.text for one in play.events if one.kind == "call" and one.tone != "quiet")
        game.calls.append(_new_call(next(said, _UNWORDED), asked))
    finished = [call.id for call in game.calls if call.answers and not call.is_open]
    stale = finished[:-FINISHED_CALLS_KEPT]
    game.calls = [call for call in game.calls if call.answers and call.id not in stale]


def calls_of(ruleset: Ruleset, game: AnyGame) -> list[Call]:
    if ruleset.party is None or ruleset.party.call is None:
        return []
    return [*game.calls, *_unlisted_calls(ruleset.party.call, game)]


def _unlisted_calls(rules: RollCall, game: AnyGame) -> list[Call]:
    """A table that was saved before calls were stored may hold only their prompts."""
    listed = {answer.prompt for call in game.calls for answer in call.answers}
    prompts = [one for one in _asking(rules, game.prompts) if one.id not in listed]
    return [_new_call(_UNWORDED, prompts)] if prompts else []


def _asking(rules: RollCall, prompts: Sequence[Prompt]) -> list[Prompt]:
    return [one for one in prompts if one.kind == rules.question.kind and one.character]


def _new_call(text: str, prompts: Sequence[Prompt]) -> Call:
    answers = [
        CallAnswer(character=one.character or "", prompt=one.id, waits_on=one.id) for one in prompts
    ]
    return Call(id=prompts[0].id, text=text, answers=answers)


def _settle(play: AnyPlay, rules: RollCall, answer: CallAnswer, fresh: Sequence[Prompt]) -> bool:
    """The action that closes a prompt gives its answer. Returns whether it stays in the call."""
    if answer.character not in play.game.characters:
        return False
    if answer.waits_on is None or any(one.id == answer.waits_on for one in play.game.prompts):
        return True
    following = next((one for one in fresh if one.character == answer.character), None)
    if result := _result(rules, answer.character, play.events):
        success, roll = result.data.get("success"), next(iter(result.rolls), None)
        record_answer(
            play, answer.prompt, success=None if success is None else bool(success), roll=roll
        )
    elif following and following.kind == rules.question.kind:
        return False  # they are asked for another roll instead
    else:
        answer.waits_on = following.id if following else None
    return True


def _result(rules: RollCall, character_id: str, events: Sequence[Event]) -> Event | None:
    told = (one for one in events if one.kind == rules.result and one.audience.gm)
    return next((one for one in told if one.characters[:1] == [character_id]), None)
