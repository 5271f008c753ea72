"""A character who exists on paper is typed straight in, with none of a game's creation steps."""

import re
from collections.abc import Callable, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, Field, create_model

from rulesets.engine.actions import Action, action
from rulesets.engine.fields import Model, Name, Text
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed, validated

NAME = "type-in-character"
COMMAS = "With commas between them."


class Paper(Model):
    name: Name


def listed(text: str) -> list[str]:
    """A comma within brackets separates nothing."""
    parts = re.findall(r"(?:\([^()]*\)|[^,;\n])+", text)
    return [part.strip() for part in parts if part.strip()]


def typed_in(
    form: type[Paper],
    sheet_of: Callable[[Any, Any], BaseModel],
    plain_gear: Callable[[Any, Any, Any], list[str]] = lambda play, character, params: [],
) -> Action:
    """The action for a form, and for `sheet_of(play, params)`, which makes the sheet.

    `plain_gear` names what was typed and has no effect in the rules, so that a slip is seen.
    """

    def rule(play: AnyPlay, params: Any) -> None:
        character = play.add_character(params.name, sheet_of(play, params))
        plain = ", ".join(plain_gear(play, character, params))
        detail = plain and f"Only carried, with no effect in the rules: {plain}."
        play.say("arrive", play.arrival_of(character.name), about=[character], detail=detail)

    rule.__annotations__["params"] = form
    return action(NAME, "Type in a paper character", who="gm")(rule)


def stored(sheet: type[BaseModel], data: dict[str, Any]) -> BaseModel:
    try:
        return validated(sheet, data)
    except Malformed as error:  # beside the box, whichever entry of a list is at fault
        raise Malformed(str(error), field=(error.field or "").partition(".")[0]) from None


def as_stored(
    sheet: type[BaseModel],
    names: Sequence[str] = (),
    extra: Callable[[Any], dict[str, Any]] = lambda play: {},
) -> Action:
    """A form of the sheet's own fields: those named, or all that one box can hold."""
    fields = sheet.model_fields
    names = names or [key for key, one in fields.items() if key != "name" and _fits(one.annotation)]
    lists = {key for key in names if get_origin(fields[key].annotation) is list}
    declared: dict[str, Any] = {}
    for key in names:
        one = fields[key]
        kind: Any = Annotated[one.annotation, *one.metadata] if one.metadata else one.annotation
        words: dict[str, Any] = {"title": one.title, "description": one.description}
        if key in lists:
            declared[key] = Text | None, Field(None, title=one.title, description=COMMAS)
        elif one.is_required():
            declared[key] = kind, Field(**words)
        else:
            ticked = one.default if one.annotation is bool else None
            declared[key] = kind | None, Field(ticked, **words)

    def sheet_of(play: AnyPlay, params: Paper) -> BaseModel:
        given = {key: value for key in names if (value := getattr(params, key)) is not None}
        data = {key: listed(value) if key in lists else value for key, value in given.items()}
        return stored(sheet, extra(play) | data)

    return typed_in(create_model("PaperCharacter", __base__=Paper, **declared), sheet_of)


def for_any_sheet(sheet: type[BaseModel]) -> list[Action]:
    needed = [(key, one) for key, one in sheet.model_fields.items() if one.is_required()]
    possible = all(key != "name" and _fits(one.annotation) for key, one in needed)
    return [as_stored(sheet)] if possible else []


def _fits(kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _fits(parts[0])
    if origin in (Union, UnionType):
        return all(one is NoneType or (get_origin(one) is not list and _fits(one)) for one in parts)
    if origin is list:
        return (get_args(parts[0])[0] if get_origin(parts[0]) is Annotated else parts[0]) is str
    return origin is Literal or kind in (int, str, bool)
