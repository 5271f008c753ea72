"""Between a value in a game file and the text in its box. A wrong one is kept as it was typed."""

import re
from typing import Any

from sheets.games.editing.shapes import Shape, in_full


def shown(shape: Shape, value: Any) -> str:
    if value is None:
        return ""
    if shape.kind == "list":
        joint = ", " if shape.each.kind == "integer" else "\n"
        return joint.join(map(str, in_full(shape, value)))
    return ("true" if value else "") if isinstance(value, bool) else str(value)


def stored(shape: Shape, typed: str) -> Any:
    """None if the setting is best left out."""
    if not typed.strip():
        return None
    if shape.kind == "boolean":
        return True
    if shape.kind == "list":
        parts = re.split(r"[,;\s]+" if shape.each.kind == "integer" else r"\n", typed)
        return [stored(shape.each, part) for part in parts if part.strip()] or None
    number = typed.strip().replace("−", "-")
    if (shape.kind == "integer" or shape.formula) and re.fullmatch(r"[-+]?[0-9]{1,15}", number):
        return int(number)
    return typed if shape.long else typed.strip()
