"""The actions that a ruleset gets without declaring them."""

from pydantic import ConfigDict

from rulesets.engine import amounts, sharing, things
from rulesets.engine.actions import Action, Choice, Choices, Reason, action
from rulesets.engine.fields import Model
from rulesets.engine.perform import prompt_to_answer
from rulesets.engine.play import AnyPlay
from rulesets.engine.rpg import (
    calls,
    cast,
    clocks,
    conditions,
    fights,
    foes,
    hirelings,
    party,
    story,
    table,
    typing_in,
)
from rulesets.engine.ruleset import Ruleset
from rulesets.engine.views import AnyView


class Answer(Model):
    """The other parameters are those of the prompt's kind."""

    model_config = ConfigDict(extra="allow")

    prompt: str


def _nothing_asked(view: AnyView, actor: None) -> Reason:
    return None if view.prompts else "Nothing is waiting for your answer."


def _prompts(view: AnyView, actor: None) -> Choices:
    return {"prompt": [Choice(prompt.id, prompt.text) for prompt in view.prompts]}


@action("answer", "Answer", when=_nothing_asked, choices=_prompts)
def answer(play: AnyPlay, params: Answer) -> None:
    prompt = prompt_to_answer(play.game, play.seat, params.prompt)
    question = play.ruleset.question_named[prompt.kind]
    asked = play.game.characters.get(prompt.character or "")
    reply = amounts.rolled(play, question.params, params.model_extra, [asked] if asked else [])
    play.game.prompts.remove(prompt)
    question.apply(play, prompt, reply)


def standard_actions(ruleset: Ruleset) -> list[Action]:
    actions = [answer]
    if ruleset.characters:
        actions += [table.roll, *cast.ACTIONS, *conditions.ACTIONS]
        actions += [story.story, *clocks.ACTIONS, *hirelings.ACTIONS, *sharing.actions_of(ruleset)]
        actions += typing_in.for_any_sheet(ruleset.characters.sheet)
        if ruleset.options.model_fields:
            actions.append(table.set_options(ruleset))
        if ruleset.characters.foes or ruleset.characters.quick_foe:
            actions += foes.ACTIONS
    if ruleset.things:
        actions += things.ACTIONS
    if ruleset.fights:
        actions += fights.ACTIONS
    return actions


def party_actions(ruleset: Ruleset) -> list[Action]:
    if ruleset.party is None:
        return []
    finishing = calls.ACTIONS if ruleset.party.call else []
    return [
        *ruleset.party.actions,
        *finishing,
        *([party.for_each] if ruleset.party.for_each else []),
    ]
