"""What an edit changed, in the words of the form that made it."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from rulesets.engine.complaints import label_for

LONGEST = 60  # of both values together; longer ones are not quoted


def describe_changes(before: BaseModel, after: BaseModel) -> str:
    """Such as "Level: 1 → 2; Always hits: no → yes"."""
    return "; ".join(_changes(before, after, ()))


def _changes(before: Any, after: Any, labels: tuple[str, ...]) -> Iterator[str]:
    if before == after:
        return
    old, new = _parts(before), _parts(after)
    if old or new:
        for name in {**old, **new}:
            label = _label(before if after is None else after, name)
            yield from _changes(old.get(name), new.get(name), (*labels, label))
    elif isinstance(after or before, list) or len(f"{before}{after}") > LONGEST:
        yield f"{', '.join(labels)} changed"
    else:
        yield f"{', '.join(labels)}: {_spoken(before)} → {_spoken(after)}"


def _parts(value: Any) -> Mapping[Any, Any]:
    return dict(value) if isinstance(value, BaseModel | dict) else {}


def _label(whole: Any, name: Any) -> str:
    field = type(whole).model_fields.get(name) if isinstance(whole, BaseModel) else None
    return (field and field.title) or label_for(str(name))


def _spoken(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and value.replace("-", "").isalpha() and value.islower():
        return value.replace("-", " ")  # one of a list of choices
    return "none" if value in (None, "", [], {}) else str(value)
