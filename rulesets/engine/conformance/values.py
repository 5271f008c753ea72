"""Parameters made up from an action's declaration: its JSON Schema and its choices."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any

from rulesets.engine.actions import Choices
from rulesets.engine.amounts import TAKES_DICE
from rulesets.engine.dice import Dice
from rulesets.engine.ruleset import Document

WORDS = ["Ash", "Łucja Źrebię", "Мирон", "Bob <b> & Co", "two words"]
AMOUNTS = ["d4", "2d6", "1d4-2"]
MOST_COMBINATIONS = 60
DEEPEST = 6


class Values:
    """Makes up values that fit a schema. `ids` are tried for strings that might name someone."""

    def __init__(self, dice: Dice, schema: Document, ids: Sequence[str] = ()) -> None:
        self._dice = dice
        self._schema = schema
        self._ids = ids

    def parameters(self, choices: Choices) -> Document:
        return self._object(self._schema, choices, 0)

    def one_field(self) -> Document:
        fields = self._schema.get("properties")
        if not fields:
            return {}
        name = self._dice.choice(list(fields))
        return {name: self._value(fields[name], 1)}

    def every_combination(self, choices: Choices) -> list[Document] | None:
        """All the parameters that can be sent, or None if they are too many to list."""
        if self._schema.get("additionalProperties") is True:
            return None
        columns: list[list[Document]] = []
        for name, field in self._schema.get("properties", {}).items():
            forms = self._forms(field)
            if any(form.get("type") == "array" for form in forms):
                return None
            if name in choices:
                values = [choice.value for choice in choices[name]]
            elif all("enum" in form for form in forms):
                values = [value for form in forms for value in form["enum"]]
            elif all(form.get("type") == "boolean" for form in forms):
                values = [False, True]
            else:
                return None
            optional = name not in self._schema.get("required", ())
            columns.append([{name: value} for value in values] + [{}] * optional)
        if math.prod(map(len, columns)) > MOST_COMBINATIONS:
            return None
        return [{k: v for part in row for k, v in part.items()} for row in product(*columns)]

    def _forms(self, field: Document) -> list[Document]:
        """The shapes that a field may take, besides null."""
        if "$ref" in field:
            return self._forms(self._schema["$defs"][field["$ref"].rpartition("/")[2]])
        if options := field.get("anyOf") or field.get("oneOf"):
            return [form for option in options for form in self._forms(option)]
        return [] if field.get("type") == "null" else [field]

    def _object(self, shape: Document, choices: Choices, depth: int) -> Document:
        made = {}
        for name, field in shape.get("properties", {}).items():
            offered = [choice.value for choice in choices.get(name, ())]
            left_out = (name in choices and not offered) or self._dice.below(2 if offered else 4)
            if name not in shape.get("required", ()) and (left_out or depth > DEEPEST):
                continue
            made[name] = self._pick(field, offered) if offered else self._value(field, depth + 1)
        entry = shape.get("additionalProperties")
        if isinstance(entry, dict) and depth <= DEEPEST:
            keys = shape.get("propertyNames", {"type": "string"})
            for _ in range(self._dice.below(4)):
                made[str(self._value(keys, depth + 1))] = self._value(entry, depth + 1)
        return made

    def _pick(self, field: Document, offered: list[Any]) -> Any:
        array = next((form for form in self._forms(field) if form.get("type") == "array"), None)
        if array is None or isinstance(offered[0], list | tuple):
            return self._dice.choice(offered)
        least = array.get("minItems", 0)
        most = min(array.get("maxItems", len(offered)), len(offered))
        return self._dice.shuffled(offered)[: self._between(least, max(least, most))]

    def _value(self, field: Document, depth: int) -> Any:
        if not (forms := self._forms(field)):
            return None
        form = self._dice.choice(forms)
        if listed := field.get("examples") or form.get("examples") or form.get("enum"):
            return self._dice.choice(listed)
        if "const" in form:
            return form["const"]
        if form.get(TAKES_DICE):
            return self._number(form) if self._dice.below(4) else self._dice.choice(AMOUNTS)
        match form.get("type"):
            case "boolean":
                return bool(self._dice.below(2))
            case "integer" | "number":
                return self._number(form)
            case "array":
                return self._array(form, depth)
            case "object":
                return self._object(form, {}, depth)
        is_prose = "maxLength" in form or "pattern" in form or not self._ids
        return self._dice.choice(WORDS if is_prose else self._ids)[: form.get("maxLength")]

    def _number(self, form: Document) -> int:
        """Mostly small, as at a table; now and then at a limit."""
        least: int = math.ceil(form.get("minimum", form.get("exclusiveMinimum", -101) + 1))
        most: int = math.floor(form.get("maximum", form.get("exclusiveMaximum", least + 201) - 1))
        if not self._dice.below(25):
            return self._dice.choice([least, most])
        start = min(max(least, 0), most)
        return self._between(start, min(most, start + self._dice.choice([3, 6, 14])))

    def _array(self, form: Document, depth: int) -> list[Any]:
        if "prefixItems" in form:
            return [self._value(item, depth + 1) for item in form["prefixItems"]]
        least = form.get("minItems", 0)
        most = least if depth > DEEPEST else min(form.get("maxItems", least + 3), least + 3)
        item = form.get("items", {})
        return [self._value(item, depth + 1) for _ in range(self._between(least, most))]

    def _between(self, least: int, most: int) -> int:
        return least + self._dice.below(most - least + 1)
