"""From text to a `GameFile`, with every mistake of form on the way."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from rulesets.engine.complaints import complaint
from rulesets.engine.game_files.mistakes import (
    MAX_MISTAKES,
    GameFileError,
    Mistake,
    Path,
    unknown,
)
from rulesets.engine.game_files.schema import GameFile

MAX_DEPTH = 12
# tomllib takes quadratic time over a dotted key.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){24}""")
_WORDS_OR_HARD_SPACE = re.compile(
    r'''("""(?:[^"\\]|\\.|"(?!""))*+(?:"{3,5})?|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+)|\xa0''',
    re.S,
)
_HINTS = {
    "Invalid value": 'Expected a value: a number, true, false, or text in straight quotes, "2d6".',
    "Expected newline": 'Expected the line to end here. Text and dice go in quotes, as "2d6".',
    "Expected '='": "Expected a name without spaces, then = and a value.",
    "Expected ']'": 'Expected a heading such as [rolls.save], or [foes."Cave bear"] with spaces.',
    "Unclosed inline": 'Expected a comma or }, on this same line. Dice go in quotes, as "2d6".',
    "Invalid initial character": "Expected a name. What is in { } stays on one line, "
    "with no comma at its end.",
    "Unclosed array": 'Expected a comma or ]. Text and dice go in quotes, as "2d6".',
    "Illegal character": "Expected a closing quote. Text of several lines goes in three quotes.",
    "Cannot overwrite": "This name is given twice. Expected it once.",
    "Cannot declare": "This heading is given twice. Expected it once.",
    "Unterminated string": "Expected closing quotes before the end of the file.",
}
_SHAPES = {
    "string_type": 'Expected text in quotes, such as "2d6".',
    "list_type": "Expected a list in square brackets.",
    "dict_type": "Expected names with values, such as { name = 1 }.",
    "model_type": "Expected settings in { }, or under a heading of their own.",
    "bool_": "Expected true or false.",
}


def as_typed(text: str) -> str:
    """Without what Windows, a web page or a chat adds to it. Each line keeps its number."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip().startswith("```") and text.rstrip().endswith("\n```"):
        text = re.sub("```.*", "", text.rstrip().removesuffix("```"), count=1)
    if "\xa0" in text:
        text = _WORDS_OR_HARD_SPACE.sub(lambda found: found[1] or " ", text)
    return text


def parse_toml(text: str) -> dict[str, Any]:
    """A line that is not TOML is set aside, so that the next one can be found too."""
    if long_key := _LONG_KEY.search(text):
        line = text.count("\n", 0, long_key.start()) + 1
        raise GameFileError([Mistake(line, (), "Expected a name with only a few dots in it.")])
    lines, found = text.split("\n"), list[Mistake]()
    while len(found) < (10 if len(text) < 20_000 else 1):
        try:
            document = tomllib.loads("\n".join(lines))
        except (ValueError, RecursionError) as error:
            place = re.search(r"at line (\d+)", str(error))
            line = int(place[1]) if place else len(text.rstrip().split("\n"))
            hint = next((v for k, v in _HINTS.items() if str(error).startswith(k)), "")
            found.append(Mistake(line, (), hint or 'Expected TOML, such as name = "My game".'))
            if not place or not re.fullmatch(
                r'(?!.*""")\s*\w+ *=.*[^\[\s]\s*', lines[line - 1][:500]
            ):
                break
            lines[line - 1] = ""
        else:
            if found:
                break
            if _too_deep(document):
                raise GameFileError([Mistake(1, (), "Expected fewer brackets within brackets.")])
            return document
    raise GameFileError(found)


def _too_deep(document: dict[str, Any]) -> bool:
    level: list[Any] = [document]
    for _ in range(MAX_DEPTH):
        inner = (one.values() if isinstance(one, dict) else one for one in level)
        level = [one for each in inner for one in each if isinstance(one, dict | list)]
    return bool(level)


def read(document: dict[str, Any]) -> tuple[GameFile | None, list[tuple[Path, str]]]:
    """What is wrong is cut out of `document`, so that the rest can still be checked."""
    faults: list[tuple[Path, str]] = []
    for attempt in range(4):
        try:
            return GameFile.model_validate(document), faults
        except ValidationError as error:
            problems = error.errors(include_url=False)
        if attempt == 0:
            faults = [(_path(one), _worded(one)) for one in problems[:MAX_MISTAKES]]
        if len(problems) > MAX_MISTAKES:
            break
        for problem in reversed(problems):
            _cut(document, _path(problem))
        document.setdefault("name", "?")
    return None, faults


def _path(problem: Mapping[str, Any]) -> Path:
    return tuple(step for step in problem["loc"] if step != "[key]")


def _cut(document: dict[str, Any], path: Path) -> None:
    holder: Any = None
    value: Any = document
    last: str | int = ""
    for step in path:
        steps = range(len(value)) if isinstance(value, list) else value
        if not isinstance(value, dict | list) or step not in steps:
            break
        holder, last = value, step
        value = holder[step]
    if holder is not None:
        del holder[last]


def _worded(problem: Mapping[str, Any]) -> str:
    kind, path = problem["type"], _path(problem)
    if kind == "extra_forbidden":
        return unknown("setting", str(path[-1]), _model_at(path[:-1]).model_fields)
    if kind == "missing":
        return f"Expected “{path[-1]}” here."
    if kind == "string_pattern_mismatch":
        if path[-1] in ("color", "icon") and "[key]" not in problem["loc"]:
            example = '"#8a1c1c"' if path[-1] == "color" else '"swords"'
            return f"Expected something like {example}."
        return "Expected a name of up to 30 small letters, digits and _, such as hit_points."
    shape = next((words for start, words in _SHAPES.items() if kind.startswith(start)), None)
    words = complaint({**problem, "loc": ()}).in_file
    return shape or words[:1].upper() + words[1:]


def _model_at(path: Path) -> type[BaseModel]:
    model: type[BaseModel] = GameFile
    steps = iter(path)
    for step in steps:
        annotation = model.model_fields[str(step)].annotation
        model = next(_models_in(annotation))
        if getattr(annotation, "__origin__", None) in (dict, list):
            next(steps, None)
    return model


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if get_args(annotation):
        for inner in get_args(annotation):
            yield from _models_in(inner)
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
