"""What a validator found wrong, in words for the person who typed it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from types import UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel

from rulesets.engine.fields import clean_line

_WHOLE_NUMBER = "must be a whole number"
_OBJECT = "must be an object with named fields"
# By the start of pydantic's name for the error; the first that fits is used.
_FAULTS = {
    "missing": "is needed",
    "int_parsing_size": "is too large",
    "int_": _WHOLE_NUMBER,
    "float_": "must be a number",
    "finite_number": "must be a number",
    "bool_": "must be yes or no",
    "greater_than_equal": "must be at least {ge}",
    "greater_than": "must be more than {gt}",
    "less_than_equal": "can be {le} at most",
    "less_than": "must be less than {lt}",
    "multiple_of": "must be a multiple of {multiple_of}",
    "string_too_short": "cannot be empty",
    "string_too_long": "can be {max_length} characters at most",
    "string_pattern": "is not written in a way that can be used here",
    "string_": "must be text",
    "too_short": "must hold at least {min_length}",
    "too_long": "can hold {max_length} at most",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "list_": "must be a list",
    "tuple_": "must be a list",
    "set_": "must be a list",
    "dict_": _OBJECT,
    "model_": _OBJECT,
    "date": "must be a date and time, such as 2025-03-01T19:30",
    "timezone_": "must be a time with its zone, such as 2025-03-01T19:30Z",
}
_INITIALS = re.compile(r"\b(hp|xp|gm|npc|dc|id|tv)\b")


class Complaint(NamedTuple):
    path: str  # such as "scores.str"
    on_screen: str  # calls the field by its label
    in_file: str  # gives the path, which is what the writer of a file sees


def complaint(problem: Mapping[str, Any], model: type[BaseModel] | None = None) -> Complaint:
    """`problem` is one of a `ValidationError`'s errors."""
    label, place = _label_and_place(model, problem["loc"])
    path = clean_line(".".join(place))[:80]
    if problem["type"] == "extra_forbidden":
        unknown = clean_line(str(problem["loc"][-1]))[:40]
        on_screen, in_file = f"There is nothing called “{unknown}” here", "there is no such field"
    else:
        in_file = _fault(problem)
        on_screen = re.sub("^this ", lambda _: f"{label} ", in_file)
    return Complaint(path, _sentence(on_screen), _ended(f"{path}: {in_file}" if path else in_file))


def _fault(problem: Mapping[str, Any]) -> str:
    if problem["type"] in ("value_error", "assertion_error"):  # a model's own words
        return str(problem["msg"]).partition(", ")[2]
    words = next((text for kind, text in _FAULTS.items() if problem["type"].startswith(kind)), None)
    if words is None:
        return "this cannot be used as it is"
    limits = {
        name: f"{value:,}".replace("-", "−") if isinstance(value, int) else _curly(str(value))
        for name, value in problem.get("ctx", {}).items()
    }
    typed = problem.get("input")
    if words == _WHOLE_NUMBER and isinstance(typed, str) and (shown := clean_line(typed)[:20]):
        return f"this {words}, and “{shown}” is not one"
    return f"this {words.format(**limits)}"


def _label_and_place(
    model: type[BaseModel] | None, location: Sequence[str | int]
) -> tuple[str, list[str]]:
    """The last field's label, and the path without the names that pydantic gives to unions."""
    label, place, tags = "this", [], set()
    models = [model] if model else []
    for step in map(str, location):
        field = next((one.model_fields[step] for one in models if step in one.model_fields), None)
        if field:
            models, tags = list(_models_in(field.annotation)), _union_tags(field.annotation)
        elif step in tags or re.search(r"^(constrained-|[a-z-]+\[)", step):
            continue
        place.append(step)
        if not step.isdigit():
            label = (field and field.title) or label_for(step)
    return label, place


def label_for(name: str) -> str:
    """What a form calls a field that has no title."""
    words = _INITIALS.sub(lambda found: found[0].upper(), clean_line(name)[:40].replace("_", " "))
    return words[:1].upper() + words[1:]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models_in(inner)


def _union_tags(annotation: Any) -> set[str]:
    members = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else ()
    return {one.__name__ for one in members if isinstance(one, type)}


def _curly(text: str) -> str:
    return re.sub("'([^']*)'", r"“\1”", text)


def _ended(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _sentence(text: str) -> str:
    return _ended(text[:1].upper() + text[1:])
