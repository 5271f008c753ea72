"""The d20, with the house rules that bear on it: advantage, critical hits and fumbles."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rulesets.engine.things import Edge, Inflicted

EdgeParam = Annotated[Edge | None, Field(title="Advantage", description="A house rule.")]
D20: dict[Edge | None, str] = {None: "d20", "advantage": "2d20kh1", "disadvantage": "2d20kl1"}
OFF_BALANCE = Inflicted(name="Off balance", rounds=1, bonuses={"defense": -2})


def ways(face: int, edge: Edge | None) -> int:
    """In how many of the 400 throws of two d20s this face is the one that counts."""
    return 20 if edge is None else 2 * face - 1 if edge == "advantage" else 41 - 2 * face


def chance_of(succeeds: Callable[[int], bool], edge: Edge | None = None) -> Fraction:
    return Fraction(sum(ways(face, edge) for face in range(1, 21) if succeeds(face)), 400)
