"""A paper character of a game from a file."""

import re
from functools import partial
from typing import Annotated, Any

from pydantic import Field, create_model

from rulesets.engine.actions import Action
from rulesets.engine.fields import Text
from rulesets.engine.game_files.rulebook import Rulebook
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed
from rulesets.engine.rpg.typing_in import COMMAS, Paper, listed, stored, typed_in

_RATING = re.compile(r"(?P<name>.*?[^\s:])[\s:]+\(?(?P<number>[-+]?\d{1,9})\)?")


def type_in(book: Rulebook) -> Action:
    """What wears down in play comes last, since most characters arrive whole."""

    def box(name: str, title: str) -> tuple[Any, Any]:
        one = book.sheet_model.model_fields[name]
        kind: Any = Annotated[one.annotation, *one.metadata] if one.metadata else one.annotation
        return kind, Field(one.default, title=title)

    boxes: dict[str, Any] = {}
    for key, field in book.fields.items():
        if field.type in ("number", "die", "choice", "text"):
            boxes[key] = box(key, field.label)
        elif field.type == "meter" and not field.max:
            boxes[f"{key}_max"] = box(f"{key}_max", field.label)
        elif field.type in ("list", "ratings"):
            hint = COMMAS if field.type == "list" else "Such as: Climbing 3, Lore 1."
            boxes[key] = Text, Field("", title=field.label, description=hint)
    boxes["kit"] = Text, Field("", title="Gear", description=COMMAS)
    for key, field in book.of_type("meter", "track").items():
        boxes[key] = box(key, f"{field.label} now")
    boxes.pop("name", None)  # a file may have a field of that name too
    form = create_model("PaperCharacter", __base__=Paper, **boxes)
    return typed_in(form, partial(_sheet, book), partial(_plain_gear, book))


def _plain_gear(book: Rulebook, play: AnyPlay, character: Any, paper: Paper) -> list[str]:
    return [one.name for one in character.things if one.name not in book.file.things]


def _ratings(key: str, text: str) -> dict[str, int]:
    ratings = {}
    for entry in listed(text):
        if not (found := _RATING.fullmatch(entry)):
            raise Malformed(f"“{entry[:40]}” needs a number after it.", field=key)
        ratings[found["name"]] = int(found["number"])
    return ratings


def _sheet(book: Rulebook, play: AnyPlay, paper: Paper) -> Any:
    data = paper.model_dump(exclude={"name"})
    data |= {key: listed(data[key]) for key in (*book.of_type("list"), "kit") if key in data}
    data |= {key: _ratings(key, data[key]) for key in book.of_type("ratings") if key in data}
    sheet = stored(book.sheet_model, data)
    scope = book.scope(sheet)
    for key in book.of_type("number", "meter", "track", "ratings"):
        value, most = getattr(sheet, key), book.limits(key, scope)[1]
        if any(one > most for one in (value.values() if isinstance(value, dict) else [value])):
            raise Malformed(f"{book.labels[key]} can be {most} at most.", field=key)
    return sheet
