"""Form fields made from a parameter model, for whatever has no screen of its own."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from rulesets.engine import Choices, Document, house
from rulesets.engine.amounts import TAKES_DICE
from rulesets.engine.complaints import label_for
from rulesets.engine.offers import schema

_INPUT_TYPES = {"integer": "number", "number": "number", "string": "text", "boolean": "checkbox"}


def fields_of(
    model: type[BaseModel],
    choices: Choices | None = None,
    values: Mapping[str, Any] | None = None,
    prefix: str = "",
) -> list[Document]:
    """What tables/_fields.html needs for each parameter."""
    described = schema(model, choices or {})
    fields = []
    for name, declared in described.get("properties", {}).items():
        spec = _resolved(declared, described.get("$defs", {}))
        value = (values or {}).get(name, spec.get("default"))
        options = _options(spec, described.get("$defs", {}))
        kind = "amount" if spec.get(TAKES_DICE) else _INPUT_TYPES.get(spec.get("type", ""), "json")
        if options:
            kind = "checkboxes" if spec.get("type") == "array" else "select"
        fields.append(
            {
                "name": prefix + name,
                "label": model.model_fields[name].title or label_for(name),
                "help": declared.get("description", ""),
                "kind": kind,
                "house": declared.get(house.MARK, False),
                "required": name in described.get("required", ()),
                "value": json.dumps(value) if kind == "json" and value is not None else value,
                "options": [
                    {"json": json.dumps(option), "label": label, "selected": option == value}
                    for option, label in options
                ],
            }
        )
    return sorted(fields, key=lambda field: field["house"])


def _resolved(spec: Document, definitions: Document) -> Document:
    """Look through references and "or null" to the type itself."""
    if "$ref" in spec:
        return {**definitions[spec["$ref"].rpartition("/")[2]], **spec}
    kinds = [one for one in spec.get("anyOf", ()) if one.get("type") != "null"]
    return {**_resolved(kinds[0], definitions), **spec} if len(kinds) == 1 else spec


def _options(spec: Document, definitions: Document) -> list[tuple[Any, str]]:
    if "x-choices" in spec:
        return [(choice["value"], choice["label"]) for choice in spec["x-choices"]]
    listed = spec.get("enum") or _resolved(spec.get("items", {}), definitions).get("enum", ())
    return [(value, str(value).replace("-", " ").capitalize()) for value in listed]
