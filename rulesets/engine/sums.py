"""Derived numbers that can explain themselves."""

from collections.abc import Iterable
from typing import NamedTuple


class Sum(NamedTuple):
    total: int
    parts: tuple[tuple[str, int], ...]

    @property
    def terms(self) -> str:
        """The parts as they follow a die: " + level 3 − DEX 1"."""
        return "".join(
            f" {'−' if amount < 0 else '+'} {f'{label} ' if label else ''}{abs(amount)}"
            for label, amount in self.parts
        )

    @property
    def text(self) -> str:
        return self.terms.removeprefix(" + ").strip() or "0"

    def plus(self, label: str, amount: int) -> "Sum":
        return add_up([*self.parts, (label, amount)])


def add_up(parts: Iterable[tuple[str, int]]) -> Sum:
    """Add labelled amounts, leaving those of zero out of the explanation."""
    kept = tuple(part for part in parts if part[1])
    return Sum(sum(amount for _, amount in kept), kept)


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")
