"""A private copy of a game for a rule to change, in a fraction of the time that loading takes."""

from copy import deepcopy
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

from rulesets.engine.game import AnyGame

_PLAIN = frozenset({str, int, bool, float, type(None)})
_set = object.__setattr__


def draft_of(game: AnyGame) -> AnyGame:
    draft: AnyGame = _copied(game.model_copy(update={"seats": {}}))
    draft.seats = dict(game.seats)  # each is frozen
    return draft


def _copied(value: Any) -> Any:
    """As `deepcopy`, but two fields never share a list, and cached properties are left behind."""
    kind: Any = type(value)
    if kind is list:
        return [one if type(one) in _PLAIN else _copied(one) for one in value]
    if kind is dict:
        return {key: one if type(one) in _PLAIN else _copied(one) for key, one in value.items()}
    if (fields := _fields_of(kind)) is None:
        return deepcopy(value)
    held = value.__dict__
    copy = object.__new__(kind)
    _set(
        copy,
        "__dict__",
        {k: one if type(one := held[k]) in _PLAIN else _copied(one) for k in fields},
    )
    _set(copy, "__pydantic_fields_set__", set(value.__pydantic_fields_set__))
    _set(copy, "__pydantic_extra__", None)
    _set(copy, "__pydantic_private__", None)
    return copy


@lru_cache(maxsize=2048)
def _fields_of(kind: type) -> tuple[str, ...] | None:
    """None for anything but a model that holds only its fields."""
    if not issubclass(kind, BaseModel) or kind.__private_attributes__:
        return None
    return None if kind.model_config.get("extra") == "allow" else tuple(kind.model_fields)
