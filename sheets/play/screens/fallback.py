"""Plain screens for a ruleset that supplies none, made from its declarations."""

from typing import Any

from pydantic_core import to_jsonable_python

from rulesets.engine import Document
from rulesets.engine.offers import Offer
from rulesets.engine.views import AnyCharacterView, AnyView
from sheets.core.screens.forms import fields_of
from sheets.core.screens.fragments import Fragment


def _facts(*models: Any) -> list[tuple[str, str]]:
    merged = {key: value for model in models for key, value in to_jsonable_python(model).items()}
    merged.pop("explain", None)
    return [(key.replace("_", " ").capitalize(), _in_words(value)) for key, value in merged.items()]


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_in_words(part)}" for key, part in value.items()) or "–"
    if isinstance(value, list):
        return ", ".join(map(_in_words, value)) or "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "–" if value is None else str(value)


def _forms(view: AnyView, actor: AnyCharacterView | None) -> list[Document]:
    reasons = view.reasons(actor)
    return [
        {
            "name": action.name,
            "label": action.label,
            "why_not": reasons[action.name],
            "fields": []
            if reasons[action.name] and not view.seat.is_gm  # who may override it
            else fields_of(action.params, Offer(action, actor).choices(view)),
        }
        for action in view.ruleset.actions
        if action.name in reasons and not (actor and action.name in ("damage", "heal"))
    ]


def sheet(view: AnyView, character: AnyCharacterView) -> list[Fragment]:
    in_head = {stat.label for stat in character.stats}
    context = {
        "id": character.id,
        "facts": [fact for fact in _facts(*character.numbers()) if fact[0] not in in_head],
        "actions": _forms(view, character),
    }
    parts = [Fragment(f"{character.id}-plain", "play/live/plain.html", context, "part")]
    if view.seat.is_gm:
        data, _ = character.numbers()
        fields = fields_of(type(data), values=data.model_dump(mode="json"))
        editing = {"id": character.id, "fields": fields}
        parts.append(Fragment(f"{character.id}-edit", "play/live/edit.html", editing, "part"))
    return parts


def board(view: AnyView) -> list[Fragment]:
    context = {"id": None, "facts": _facts(view.state), "actions": _forms(view, None)}
    if not context["facts"] and not context["actions"]:
        return []
    return [Fragment("board-plain", "play/live/plain.html", context, "part card")]
