"""Rewrites stored dice from the first version of the notation, so that they keep their odds."""

from contextlib import suppress
from typing import Any

from rulesets.engine.notation import line, wording
from rulesets.engine.notation.errors import DiceError
from rulesets.engine.notation.expression import parse


def upgrade_dice(text: str) -> str:
    """Text that means what it meant, or that never was a roll, comes back as it is."""
    # Imported late for the same reason as the grammar.
    from rulesets.engine.notation import version_1

    try:
        typed = line.split(text)
        meant = version_1.tree_of(typed)
    except DiceError:
        return text
    with suppress(DiceError):
        if parse(text).tree == meant:
            return text
    parts = ["/gmroll"] * typed.secret + [wording.spelled(meant)]
    parts += [f"[{label}]" for label in typed.labels]
    return " ".join(parts + [f"# {typed.comment}"] * bool(typed.comment))


def upgrade_dice_in(document: Any, *keys: str) -> Any:
    """A copy of a JSON document, with the dice under these keys upgraded at any depth.

    "expression" is always among them: a free roll that waits for real dice keeps its dice there.
    """
    if isinstance(document, list):
        return [upgrade_dice_in(item, *keys) for item in document]
    if not isinstance(document, dict):
        return document
    return {
        key: upgrade_dice(value)
        if isinstance(value, str) and key in ("expression", *keys)
        else upgrade_dice_in(value, *keys)
        for key, value in document.items()
    }
