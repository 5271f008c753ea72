"""What the GM can do with a call: finish it for those who have not answered, and put it away."""

from collections.abc import Callable

from rulesets.engine.actions import Choice, Choices, Reason, action
from rulesets.engine.answering import calls_of
from rulesets.engine.calls import Call
from rulesets.engine.events import GM_ONLY
from rulesets.engine.fields import Model
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Refusal, validated
from rulesets.engine.ruleset import RollCall, Ruleset
from rulesets.engine.suspending import drop_suspended
from rulesets.engine.views import AnyView


class WhichCall(Model):
    call: str


def _rules(ruleset: Ruleset) -> RollCall:
    assert ruleset.party is not None and ruleset.party.call is not None
    return ruleset.party.call


def _named(play: AnyPlay, params: WhichCall) -> Call:
    calls = calls_of(play.ruleset, play.game)
    if (call := next((one for one in calls if one.id == params.call), None)) is None:
        raise Refusal("That call has been put away already.")
    return call


def _calls(*, still_open: bool) -> Callable[[AnyView, None], Choices]:
    return lambda view, actor: {
        "call": [Choice(one.id, one.text) for one in view.calls if one.is_open == still_open]
    }


def _nobody_awaited(view: AnyView, actor: None) -> Reason:
    return None if any(one.is_open for one in view.calls) else "Nobody has a roll left to make."


def _cancel_real_dice(play: AnyPlay, prompt_ids: set[str]) -> None:
    for key, waiting in list(play.game.suspended.items()):
        if (
            waiting.request.action == "answer"
            and waiting.request.params.get("prompt") in prompt_ids
        ):
            drop_suspended(play.game, key)


def put_all_away(play: AnyPlay) -> None:
    """As a night ends. Those who never answered are no longer asked."""
    game = play.game
    asked = {answer.prompt for call in calls_of(play.ruleset, game) for answer in call.answers}
    _cancel_real_dice(play, asked)
    game.prompts = [one for one in game.prompts if one.id not in asked]
    game.calls = []


def _answer_for_the_rest(play: AnyPlay, call: Call, flags: dict[str, bool]) -> None:
    game, question = play.game, _rules(play.ruleset).question
    awaited = {answer.prompt for answer in call.answers}
    if not (prompts := [one for one in game.prompts if one.id in awaited]):
        raise Refusal("Everyone has answered already.")
    _cancel_real_dice(play, awaited)
    for prompt in prompts:
        if prompt in game.prompts:  # one roll may make the others needless
            game.prompts.remove(prompt)
            question.apply(play, prompt, validated(question.params, flags))


@action(
    "roll-for-the-rest",
    "Roll for the rest",
    who="gm",
    when=_nobody_awaited,
    choices=_calls(still_open=True),
)
def roll_for_the_rest(play: AnyPlay, params: WhichCall) -> None:
    """The app rolls, even for those with real dice: the point is to wait for nobody."""
    play.cup.app_rolls = True
    _answer_for_the_rest(play, _named(play, params), {})


@action(
    "stop-waiting", "Stop waiting", who="gm", when=_nobody_awaited, choices=_calls(still_open=True)
)
def stop_waiting(play: AnyPlay, params: WhichCall) -> None:
    _answer_for_the_rest(play, _named(play, params), {_rules(play.ruleset).decline: True})


def _none_finished(view: AnyView, actor: None) -> Reason:
    return "There are no answers to put away." if all(one.is_open for one in view.calls) else None


@action(
    "put-away-call",
    "Put the answers away",
    who="gm",
    when=_none_finished,
    choices=_calls(still_open=False),
)
def put_away_call(play: AnyPlay, params: WhichCall) -> None:
    call = _named(play, params)
    if call.is_open:
        raise Refusal("Somebody has yet to answer. Roll for the rest, or stop waiting.")
    play.game.calls.remove(call)
    play.say("put-away", "The GM puts the answers away.", tone="quiet", to=GM_ONLY)


ACTIONS = [roll_for_the_rest, stop_waiting, put_away_call]
