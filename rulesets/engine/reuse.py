"""Saves a screen from working out, after every action, what follows from an unchanged character."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from rulesets.engine.views import CharacterView

SeenT = TypeVar("SeenT", bound=CharacterView[Any, Any])
Result = TypeVar("Result")
Rest = TypeVarTuple("Rest")


def per_character(function: Callable[[SeenT, *Rest], Result]) -> Callable[[SeenT, *Rest], Result]:
    """Keep the last result for each character in a view, until it or another argument changes.

    The function may read only its arguments. The other arguments and the result are plain data,
    with no character in them. The result is shared, and so must be left as it is.
    """
    kept: dict[int, tuple[object, object, Result]] = {}

    @wraps(function)
    def reusing(character: SeenT, /, *rest: *Rest) -> Result:
        key = id(character)  # a view never changes: a changed character gets a new one
        if (last := kept.get(key)) and last[1] == rest:
            return last[2]
        result = function(character, *rest)
        kept[key] = (weakref.ref(character, lambda _: kept.pop(key, None)), rest, result)
        return result

    return reusing
