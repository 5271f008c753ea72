"""What an edit changed, in the words of the form that made it."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from rulesets.engine.complaints import label_for

LONGEST = 60  # of both values together; longer ones are not quoted


def describe_changes(before: BaseModel, after: BaseModel) -> str:
    """Such as "Level: 1 → 2; Always hits: no → yes"."""
    return "; ".join(_changes(before, after, (), {}))


def _changes(
    before: Any, after: Any, labels: tuple[str, ...], words: Mapping[Any, str]
) -> Iterator[str]:
    if before == after:
        return
    old, new = _parts(before), _parts(after)
    if old or new:
        for name in {**old, **new}:
            whole = before if after is None else after
            path = (*labels, _label(whole, name))
            yield from _changes(old.get(name), new.get(name), path, _choices(whole, name))
    elif words and before in words and after in words:
        yield f"{', '.join(labels)}: {words[before]} → {words[after]}"
    elif isinstance(after or before, list) or len(f"{before}{after}") > LONGEST:
        yield f"{', '.join(labels)} changed"
    else:
        yield f"{', '.join(labels)}: {_spoken(before)} → {_spoken(after)}"


def _parts(value: Any) -> Mapping[Any, Any]:
    return dict(value) if isinstance(value, BaseModel | dict) else {}


def _label(whole: Any, name: Any) -> str:
    field = type(whole).model_fields.get(name) if isinstance(whole, BaseModel) else None
    return (field and field.title) or label_for(str(name))


def _choices(whole: Any, name: Any) -> Mapping[Any, str]:
    """What a form calls each value of a field, where it has words of its own for them."""
    field = type(whole).model_fields.get(name) if isinstance(whole, BaseModel) else None
    extra: Any = field and field.json_schema_extra
    offered = extra.get("x-choices", ()) if isinstance(extra, dict) else ()
    return {one["value"]: one["label"] for one in offered}


def _spoken(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and value.replace("-", "").isalpha() and value.islower():
        return value.replace("-", " ")  # one of a list of choices
    return "none" if value in (None, "", [], {}) else str(value)
