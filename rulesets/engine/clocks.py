"""Counters, which run down, and clocks, which fill up."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from rulesets.engine.fields import ANY_CASE, Line, Model, Name

MAX_CLOCKS = 30
MAX_COUNT = 1_000_000
MAX_SIZE = 100
MAX_DUE = 100

ClockKind: TypeAlias = Annotated[Literal["counter", "clock"], ANY_CASE]
Pace: TypeAlias = Annotated[Literal["hand", "round", "turn"], ANY_CASE]
Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Size = Annotated[int, Field(ge=1, le=MAX_SIZE)]
Every = Annotated[int, Field(ge=1, le=1000)]


class Wandering(Model):
    """Something comes on a roll of `chance` or less."""

    chance: int = Field(1, ge=1, le=100, title="Chance")
    die: int = Field(6, ge=2, le=100, title="In")
    table: Line = Field("", title="Table", description="The id of a table that says what comes.")

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if self.chance > self.die:
            raise ValueError(f"a chance cannot be more than {self.die} in {self.die}")
        return self


@dataclass(frozen=True)
class ClockView:
    id: str
    name: str
    kind: ClockKind
    value: int
    size: int | None
    reading: str
    ticks: Pace
    every: int
    # The rest is the GM's.
    secret: bool = False
    wandering: Wandering | None = None
    due: int = 0


class Clock(Model):
    id: str
    name: Name
    value: Count = 0
    size: Size | None = None  # a counter has none
    secret: bool = False
    ticks: Pace = "hand"
    every: Every = 1
    waited: int = Field(0, ge=0, le=1000)  # rounds or turns since its last step
    wandering: Wandering | None = None
    due: int = Field(0, ge=0, le=MAX_DUE)  # wandering rolls that the GM has yet to make

    @model_validator(mode="after")
    def _within_its_size(self) -> Self:
        if self.size and self.value > self.size:
            raise ValueError(f"a clock of {self.size} steps cannot stand at {self.value}")
        return self

    @property
    def is_over(self) -> bool:
        return self.value == (self.size or 0)

    @property
    def reading(self) -> str:
        return f"{self.value} of {self.size}" if self.size else str(self.value)

    def seen(self, *, by_gm: bool) -> ClockView:
        private = (self.secret, self.wandering, self.due) if by_gm else ()
        kind: ClockKind = "clock" if self.size else "counter"
        face = self.id, self.name, kind, self.value, self.size, self.reading
        return ClockView(*face, self.ticks, self.every, *private)
