"""The party's shared stash, and what a game says so that its own money and gear can go there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from pydantic import Field, model_validator

from rulesets.engine.fields import Model, Name
from rulesets.engine.thing import MAX_QUANTITY, Thing

MAX_STASHED = 200
MAX_MONEY = 1_000_000_000
_STATE = {"id", "quantity", "used", "equipped"}


class Stashed(Model):
    """Several alike: a thing, or a piece of the game's own gear."""

    id: str = Field("", max_length=400)
    name: Name
    quantity: int = Field(1, ge=1, le=MAX_QUANTITY)
    note: str = Field("", max_length=2000)  # what it does, in a few words
    thing: Thing | None = None
    gear: dict[str, Any] | None = None  # the game's own record, kept as the game gave it

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if self.gear is None and self.thing is None:
            self.thing = Thing(name=self.name)
        if self.thing:
            self.thing.quantity = self.quantity
        return self

    @property
    def label(self) -> str:
        return self.name if self.quantity == 1 else f"{self.name} × {self.quantity}"

    def stacks_with(self, other: "Stashed") -> bool:
        """Things that are held or worn stay apart, as on a sheet."""
        if self.quantity + other.quantity > MAX_QUANTITY:
            return False
        if self.thing and other.thing:
            alike = self.thing.model_dump(exclude=_STATE) == other.thing.model_dump(exclude=_STATE)
            return alike and self.thing.kind == "item" and not self.thing.slot
        return (self.name, self.gear) == (other.name, other.gear)

    def some(self, quantity: int) -> "Stashed":
        """A copy of part of the stack. The least used go first."""
        part = self.model_copy(update={"quantity": quantity}, deep=True)
        if thing := part.thing:
            thing.quantity = quantity
            thing.used = max(0, thing.used - (thing.uses or 0) * (self.quantity - quantity))
        return part

    def change_by(self, part: "Stashed", sign: int) -> None:
        self.quantity += sign * part.quantity
        if self.thing and part.thing:
            self.thing.quantity = self.quantity
            self.thing.used += sign * part.thing.used


class Stash(Model):
    money: int = Field(0, ge=0, le=MAX_MONEY)
    items: list[Stashed] = Field(default_factory=list, max_length=MAX_STASHED)


@dataclass(frozen=True)
class Purse:
    field: str  # of the sheet: a whole number
    name: str  # "silver"
    unit: str  # "sp"

    def written(self, amount: int) -> str:
        return f"{amount} {self.unit}"


@dataclass(frozen=True, kw_only=True)
class Gear:
    """For a game that keeps gear of its own on a sheet, beside the character's things."""

    carried: Callable[[Any], Sequence[Stashed]]  # (sheet): each with an id of the game's choosing
    remove: Callable[[Any, Any, Stashed], None]  # (play, character, some of one that is carried)
    add: Callable[[Any, Any, Stashed], None]  # (play, character, some from the stash)
    # (play, name, quantity): the game's own piece of that name, if it has one.
    named: Callable[[Any, str, int], Stashed | None] | None = None


@dataclass(frozen=True, kw_only=True)
class StashRules:
    purse: Purse | None = None  # without one, coins are a stack like any other
    gear: Gear | None = None
