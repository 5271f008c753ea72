"""Work that a table's viewers share, and that outlasts the actions which do not touch it."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Inputs = TypeVarTuple("Inputs")


class Keeper:
    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[object, Any]] = {}

    def kept(self, place: Hashable, make: Callable[[*Inputs], T], *inputs: *Inputs) -> T:
        """`make(*inputs)`, worked out again only if the inputs differ from this place's last.

        `make` must read nothing but its inputs, so nothing meant for one seat can reach another.
        Nobody may change the inputs or the result.
        """
        last = self._last.get((make, place))
        result: T = last[1] if last and last[0] == inputs else make(*inputs)
        self._last[make, place] = (inputs, result)  # so that an old game is not held on to
        return result
