"""Saves a screen from working out, after every action, what follows from an unchanged sheet."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from pydantic import BaseModel

SheetT = TypeVar("SheetT", bound=BaseModel)
Result = TypeVar("Result")
Rest = TypeVarTuple("Rest")


def per_sheet(function: Callable[[SheetT, *Rest], Result]) -> Callable[[SheetT, *Rest], Result]:
    """Keep the last result for each sheet, until the sheet or another argument changes.

    It is for the sheets in a view, which never change: a changed character has a new one. Rules
    change theirs in place, and must not use it. The function may read only its arguments, and its
    result, which must not hold the sheet, is shared and so must be left as it is.
    """
    kept: dict[int, tuple[object, object, Result]] = {}

    @wraps(function)
    def reusing(sheet: SheetT, /, *rest: *Rest) -> Result:
        key = id(sheet)
        if (last := kept.get(key)) and last[1] == rest:
            return last[2]
        result = function(sheet, *rest)
        kept[key] = (weakref.ref(sheet, lambda _: kept.pop(key, None)), rest, result)
        return result

    return reusing
