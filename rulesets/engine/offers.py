"""A view as plain data, with the actions on offer and the schema of their parameters."""

from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from rulesets.engine.actions import Action, Choices
from rulesets.engine.ruleset import Document
from rulesets.engine.suspending import DICE_PROMPT, Faces
from rulesets.engine.views import AnyCharacterView, AnyView, PromptView


@dataclass(frozen=True)
class Offer:
    action: Action
    actor: AnyCharacterView | None

    def choices(self, view: AnyView) -> Choices:
        return self.action.choices(view, self.actor) if self.action.choices else {}


def offers(view: AnyView) -> list[Offer]:
    return [
        Offer(view.ruleset.action_named[name], actor)
        for actor in (None, *view.mine)
        for name, reason in view.reasons(actor).items()
        if not reason
    ]


def prompt_parameters(view: AnyView, prompt: PromptView) -> tuple[type[BaseModel], Choices]:
    if prompt.kind == DICE_PROMPT:
        return Faces, {}
    question = view.ruleset.question_named[prompt.kind]
    return question.params, question.choices(view, prompt) if question.choices else {}


@cache
def _plain_schema(model: type[BaseModel]) -> Document:
    return model.model_json_schema()


def schema(model: type[BaseModel], choices: Choices) -> Document:
    """JSON Schema. `x-choices` holds the values worth offering now, each with a label."""
    if not choices:
        return _plain_schema(model)
    described = deepcopy(_plain_schema(model))
    for name, options in choices.items():
        described["properties"][name]["x-choices"] = [option._asdict() for option in options]
    return described


def view_as_data(view: AnyView) -> Document:
    data: Document = to_jsonable_python(
        {
            "ruleset": view.ruleset.id,
            "seat": view.seat,
            "seats": list(view.seats.values()),
            "options": view.options,
            "state": view.state,
            "characters": [_character(one) for one in view.characters.values()],
            "fight": view.fight,
            "prompts": [
                {**vars(prompt), "params": schema(*prompt_parameters(view, prompt))}
                for prompt in view.prompts
            ],
            "waiting_for": view.waiting_for,
            "actions": [
                {
                    "name": offer.action.name,
                    "label": offer.action.label,
                    "actor": offer.actor.id if offer.actor else None,
                    "params": schema(offer.action.params, offer.choices(view)),
                }
                for offer in offers(view)
            ],
        }
    )
    return data


def _character(character: AnyCharacterView) -> dict[str, Any]:
    left_out = {"meter", "stats"}
    if character.data is None:
        left_out |= {"data", "derived", "summary", "minor", "shown"}
    if not character.hidden:
        left_out.add("hidden")
    return {key: value for key, value in vars(character).items() if key not in left_out}
