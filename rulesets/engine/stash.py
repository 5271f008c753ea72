"""The party's shared stash, and what a game says so that its own money and gear can go there."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from rulesets.engine.fields import Model, Name

MAX_STASHED = 200
MAX_MONEY = 1_000_000_000
MAX_QUANTITY = 1_000_000


class Stashed(Model):
    """Several alike. With only a name, it is plain gear."""

    id: str = Field("", max_length=120)
    name: Name
    quantity: int = Field(1, ge=1, le=MAX_QUANTITY)
    note: str = Field("", max_length=200)  # what it does, in a few words
    gear: dict[str, Any] | None = None  # the game's own record of it, kept as the game gave it

    @property
    def label(self) -> str:
        return counted(self.name, self.quantity)

    def is_like(self, other: "Stashed") -> bool:
        return (self.name.casefold(), self.gear) == (other.name.casefold(), other.gear)

    def some(self, quantity: int) -> "Stashed":
        return self.model_copy(update={"quantity": quantity}, deep=True)


class Stash(Model):
    money: int = Field(0, ge=0, le=MAX_MONEY)
    items: list[Stashed] = Field(default_factory=list, max_length=MAX_STASHED)


@dataclass(frozen=True)
class Purse:
    field: str  # of the sheet: a whole number
    name: str  # "silver"
    unit: str  # "sp"


@dataclass(frozen=True, kw_only=True)
class Gear:
    carried: Callable[[Any], Sequence[Stashed]]  # (sheet): each with an id of the game's choosing
    remove: Callable[[Any, Any, Stashed], None]  # (play, character, some of one that is carried)
    add: Callable[[Any, Any, Stashed], None]  # (play, character, some from the stash)
    named: Callable[[Any, str], Stashed | None] | None = None  # (play, name): a standard piece


@dataclass(frozen=True, kw_only=True)
class StashRules:
    purse: Purse | None = None  # without one, coins are a stack like any other
    gear: Gear | None = None


def counted(name: str, quantity: int) -> str:
    """Short enough for a name, so that a sheet that keeps only names can hold a stack."""
    count = f" × {quantity}" if quantity != 1 else ""
    return name[: 80 - len(count)] + count


def uncounted(line: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.+) × ([1-9][0-9]{0,6})", line)
    return (found[1], int(found[2])) if found and int(found[2]) <= MAX_QUANTITY else (line, 1)
