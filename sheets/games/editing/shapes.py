"""What each place in a game file holds, read from its schema, so that the forms miss nothing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from rulesets.engine.game_files.mistakes import Path
from rulesets.engine.game_files.schema import GameFile


@dataclass(frozen=True)
class Shape:
    # One of group (fixed settings), named (any names), list, integer, boolean and string.
    kind: str
    title: str = ""
    help: str = ""
    default: Any = None
    optional: bool = False
    formula: bool = False
    long: bool = False
    refers_to: str = ""  # such as "field"
    field_types: tuple[str, ...] = ()  # the only ones that have this setting
    choices: tuple[str, ...] = ()  # of a string, or for the names of a `named`
    keyed: bool = False  # its names are those that formulas use
    members: Mapping[str, "Shape"] = field(default_factory=dict)

    @property
    def each(self) -> "Shape":
        return self.members["*"]

    @property
    def holds_many(self) -> bool:
        return self.kind in ("named", "list")


@cache
def whole() -> Shape:
    schema = GameFile.model_json_schema()
    return _shape(schema, schema["$defs"])


def _shape(schema: dict[str, Any], known: dict[str, Any]) -> Shape:
    optional = {"type": "null"} in schema.get("anyOf", ())
    schema = {**schema.get("anyOf", [{}])[0], **schema}
    schema = {**known.get(schema.get("$ref", "").rpartition("/")[2], {}), **schema}
    kind, members = schema["type"], schema.get("properties", {})
    if kind == "array":
        kind, members = "list", {"*": schema["items"]}
    elif members:
        kind = "group"
    elif kind == "object":
        patterned = next(iter(schema.get("patternProperties", {}).values()), None)
        kind, members = "named", {"*": patterned or schema["additionalProperties"]}
    return Shape(
        kind,
        schema.get("title", ""),
        schema.get("description", ""),
        schema.get("default"),
        optional,
        schema.get("x-formula", False),
        schema.get("x-long", False),
        schema.get("x-names", ""),
        tuple(schema.get("x-for", ())),
        tuple(schema.get("enum") or schema.get("propertyNames", {}).get("enum", ())),
        "patternProperties" in schema,
        {name: _shape(one, known) for name, one in members.items()},
    )


def at(path: Path) -> Shape | None:
    shape: Shape | None = whole()
    for step in path:
        if shape is None or isinstance(step, int) != (shape.kind == "list"):
            return None
        shape = shape.members.get("*" if shape.holds_many else str(step))
    return shape


def in_full(shape: Shape, value: Any) -> Any:
    """A file may give one word for a list of them, or only the name of an option."""
    if isinstance(value, str) and shape.kind in ("list", "group"):
        return [value] if shape.kind == "list" else {"name": value}
    if shape.members and not isinstance(value, list if shape.kind == "list" else dict):
        return [] if shape.kind == "list" else {}
    return value


def walk(shape: Shape, value: Any, path: Path = ()) -> Iterator[tuple[Path, Shape, Any]]:
    """Each value after those within it."""
    if isinstance(value, list if shape.kind == "list" else dict):
        for step, one in list(value.items() if isinstance(value, dict) else enumerate(value)):
            if inner := shape.members.get("*" if shape.holds_many else str(step)):
                yield from walk(inner, one, (*path, step))
    yield path, shape, value
