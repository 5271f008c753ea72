"""House rules: options that are not the author's, and are marked so wherever they show."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from rulesets.engine.fields import Model

MARK = "x-house-rule"  # in an option's JSON Schema


def house_rule(
    default: Any,
    title: str,
    description: str,
    choices: Mapping[Any, str] | None = None,
    **limits: Any,
) -> Any:
    """A field of a ruleset's options. Its default must leave the game as its author wrote it."""
    extra: dict[str, Any] = {MARK: True}
    if choices:
        extra["x-choices"] = [{"value": value, "label": label} for value, label in choices.items()]
    return Field(default, title=title, description=description, json_schema_extra=extra, **limits)


class HouseRule(NamedTuple):
    title: str  # with its value, unless it is simply on
    text: str


def in_force(options: BaseModel) -> list[HouseRule]:
    rules = []
    for name, field in type(options).model_fields.items():
        extra: Any = field.json_schema_extra
        value = getattr(options, name)
        if isinstance(extra, dict) and extra.get(MARK) and value != field.default:
            labels = {one["value"]: one["label"] for one in extra.get("x-choices", ())}
            title = field.title if value is True else f"{field.title}: {labels.get(value, value)}"
            rules.append(HouseRule(title or name, field.description or ""))
    return rules


class FightOptions(Model):
    """Options that inherit these get both rules from the engine, with no code of their own."""

    initiative_by_side: bool = house_rule(
        False,
        "Initiative by side",
        "Each side rolls one d6, and all of the higher side go first. The party wins a tie.",
    )
    morale: bool = house_rule(
        False,
        "Morale for foes",
        "When half of the foes are down, or a lone foe is at half health, each one still "
        "standing rolls 2d6, and flees on more than its morale, which is usually 7.",
    )


def is_on(options: BaseModel, name: str) -> bool:
    """For one of `FightOptions`. A ruleset's own option of the same name is its own business."""
    return isinstance(options, FightOptions) and bool(getattr(options, name))
