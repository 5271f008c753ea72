"""A finished roll, as the log keeps it."""

from collections.abc import Callable, Sequence
from operator import not_
from typing import Literal, TypeAlias

from pydantic import BaseModel, Field

Sides: TypeAlias = int | Literal["F"]


class Die(BaseModel):
    sides: Sides
    face: int
    kept: bool = True
    typed: bool = False
    success: bool | None = None  # set where the roll counts successes
    stand_in: bool = Field(False, exclude_if=not_)  # for a total that was called out


class Roll(BaseModel):
    total: int
    dice: list[Die] = []
    expression: str = ""
    arithmetic: str = ""  # "14 + level 3 + STR 2"
    reading: str = ""  # "Roll 4d6 and keep the highest 3."
    label: str = ""
    roller: str | None = None  # a character's id

    @property
    def natural(self) -> int:
        """The face of the first die that counts."""
        return next(die.face for die in self.dice if die.kept)


Draw: TypeAlias = Callable[[Sequence[Sides]], list[Die]]
"""Throws a handful of dice together, and returns them in the order asked."""


def faces_of(sides: Sides) -> range:
    return range(-1, 2) if sides == "F" else range(1, sides + 1)
