"""A view as plain data, with the actions on offer and the schema of their parameters."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from rulesets.engine.actions import Action, Choice, Choices
from rulesets.engine.ruleset import Document
from rulesets.engine.suspending import DICE_PROMPT, Faces
from rulesets.engine.unaimed import NEEDED_IF_OFFERED
from rulesets.engine.views import AnyCharacterView, AnyView, PromptView

FELLOWS_LISTED = 12


@dataclass(frozen=True)
class Offer:
    action: Action
    actor: AnyCharacterView | None

    def choices(self, view: AnyView) -> Choices:
        return self.action.choices(view, self.actor) if self.action.choices else {}


def offers(view: AnyView, only: AnyCharacterView | None = None) -> list[Offer]:
    return [
        Offer(view.ruleset.action_named[name], actor)
        for actor in ((only,) if only else (None, *view.mine))
        for name, reason in view.reasons(actor).items()
        if not reason
    ]


def prompt_parameters(view: AnyView, prompt: PromptView) -> tuple[type[BaseModel], Choices]:
    if prompt.kind == DICE_PROMPT:
        return Faces, {}
    question = view.ruleset.question_named[prompt.kind]
    return question.params, question.choices(view, prompt) if question.choices else {}


@lru_cache(maxsize=2048)
def _plain_schema(model: type[BaseModel]) -> Document:
    return model.model_json_schema()


def schema(model: type[BaseModel], choices: Choices) -> Document:
    """JSON Schema. `x-choices` holds the values worth offering now, each with a label."""
    if not choices:
        return _plain_schema(model)
    plain = _plain_schema(model)
    properties = dict(plain["properties"])
    for name, options in choices.items():
        listed = [{"value": value, "label": label} for value, label in options]
        properties[name] = {**properties[name], "x-choices": listed}
    needed = [name for name in choices if choices[name] and NEEDED_IF_OFFERED in properties[name]]
    required = {"required": [*needed, *plain.get("required", ())]} if needed else {}
    return {**plain, "properties": properties, **required}


def _brief_schema(view: AnyView, offer: Offer) -> Document:
    """If each of a crowd listed all the others, the reply would grow with the square of it."""
    choices, actor = offer.choices(view), offer.actor
    brief = {
        name: _with_few_fellows(view, actor, options)
        for name, options in choices.items()
        if actor and len(options) > FELLOWS_LISTED
    }
    described = schema(offer.action.params, {**choices, **brief})
    for name, options in brief.items():
        if len(options) < len(choices[name]):
            described["properties"][name]["x-more-choices"] = True
    return described


def _with_few_fellows(
    view: AnyView, actor: AnyCharacterView, options: Sequence[Choice]
) -> list[Choice]:
    kept, fellows = [], 0
    for option in options:
        other = view.characters.get(option.value) if isinstance(option.value, str) else None
        is_fellow = other is not None and not other.opposes(actor)
        fellows += is_fellow
        if not is_fellow or fellows <= FELLOWS_LISTED:
            kept.append(option)
    return kept


def view_as_data(view: AnyView, actor: AnyCharacterView | None = None) -> Document:
    """Given an `actor`, it has only that character's actions, with every choice."""
    data: Document = to_jsonable_python(
        {
            "ruleset": view.ruleset.id,
            "seat": view.seat,
            "seats": list(view.seats.values()),
            "options": view.options,
            "state": view.state,
            "characters": [_character(one) for one in view.characters.values()],
            "fight": view.fight,
            "clocks": view.clocks,
            "stash": view.stash,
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
                    "params": schema(offer.action.params, offer.choices(view))
                    if actor
                    else _brief_schema(view, offer),
                }
                for offer in offers(view, actor)
            ],
        }
    )
    return data


def _character(character: AnyCharacterView) -> dict[str, Any]:
    left_out = {"meter", "stats"}
    if character.data is None:
        left_out |= {"data", "derived", "summary", "minor", "shown"}
    if not character.things:
        left_out.add("things")
    if not character.hidden:
        left_out.add("hidden")
    return {key: value for key, value in vars(character).items() if key not in left_out}
