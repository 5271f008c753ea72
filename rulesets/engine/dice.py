"""The one source of chance. Rules code is handed a `Dice` and never makes its own."""

import random
from collections.abc import Sequence
from typing import TypeVar

from rulesets.engine.rolls import Die, Sides, faces_of

T = TypeVar("T")
ID_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


class Dice:
    """Random from the operating system, or repeatable when given a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self._generator = random.SystemRandom() if seed is None else random.Random(seed)

    def below(self, limit: int) -> int:
        return self._generator.randrange(limit)

    def d(self, sides: int) -> int:
        return self.below(sides) + 1

    def draw(self, handful: Sequence[Sides]) -> list[Die]:
        return [Die(sides=sides, face=self.choice(faces_of(sides))) for sides in handful]

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        remaining = list(items)
        return [remaining.pop(self.below(left)) for left in range(len(remaining), 0, -1)]

    def new_id(self) -> str:
        number = self.below(32**16)
        return "".join(ID_ALPHABET[number >> shift & 31] for shift in range(0, 80, 5))
