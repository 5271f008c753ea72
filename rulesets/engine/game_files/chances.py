"""The exact chance of each result of a roll. The work is priced first, and a screen has a purse."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, inf, prod
from typing import TypeAlias

from rulesets.engine import odds
from rulesets.engine.game_files.attempts import Attempt, Test, fitting
from rulesets.engine.notation import DiceError, parse
from rulesets.engine.notation.tree import D66, Group, Negative, Node, Pool, calculate, pools_in

BUDGET = 400_000  # for one screen, in the units of `odds.plans`: about a tenth of a second
COST_OF_A_FALL = 40
COST_OF_A_TOTAL = 10

Falls: TypeAlias = Counter[tuple[int, tuple[int, ...]]]
"""The ways to each total with each set of faces that count."""


class Chances:
    """What it has once paid for is free, and what it gives does not depend on what is cached."""

    def __init__(self) -> None:
        self._left: float = BUDGET
        self._paid: set[object] = set()

    def affords(self, attempt: Attempt) -> bool:
        if (question := _question(attempt)) not in self._paid:
            if self._left <= 0:
                return False
            price = price_of(attempt.dice, any(one.reads_faces for one in attempt.tests))
            if price > self._left:
                self._left -= BUDGET / 10  # even the pricing of such a roll takes a while
                return False
            self._left -= price
            self._paid.add(question)
        return True

    def of(self, attempt: Attempt) -> tuple[Fraction, ...] | None:
        """For each of its bands, or None if that would take too long."""
        return _chances(*_question(attempt)) if self.affords(attempt) else None

    def of_success(self, attempt: Attempt) -> Fraction | None:
        if not (chances := self.of(attempt)):
            return None
        paired = zip(attempt.bands, chances, strict=True)
        return sum((p for b, p in paired if b.outcome != "failure" and not b.also), Fraction(0))


def _question(attempt: Attempt) -> tuple[str, int, tuple[Test, ...], bool]:
    return attempt.dice, attempt.bonus.total, attempt.tests, attempt.ties


@lru_cache(maxsize=2048)
def price_of(dice: str, with_faces: bool) -> float:
    try:
        pools = list(pools_in(parse(dice).tree))
        groups = [group for pool in pools for group in pool.groups]
        if not with_faces:
            totals = sum(one.count * len(one.faces) * (10 if one.explode else 1) for one in groups)
            return odds.cost(dice) + COST_OF_A_TOTAL * totals
    except DiceError:
        return inf
    if any(pool.subtotals for pool in pools) or any(
        one.explode or one.reroll or one.sides == D66 for one in groups
    ):
        return inf
    return COST_OF_A_FALL * prod(comb(one.count + len(one.faces) - 1, one.count) for one in groups)


@lru_cache(maxsize=4096)
def _chances(dice: str, bonus: int, tests: tuple[Test, ...], ties: bool) -> tuple[Fraction, ...]:
    falls = falls_of(dice, any(one.reads_faces for one in tests), ties)
    ways = [0] * len(tests)
    for (total, faces), weight in falls.items():
        for at in fitting(tests, total + bonus, faces):
            ways[at] += weight
    return tuple(Fraction(one, falls.total()) for one in ways)


@lru_cache(maxsize=32)
def falls_of(dice: str, with_faces: bool, ties: bool) -> Falls:
    if with_faces:
        return _falls(parse(dice).tree, ties)
    return Counter({(total, ()): ways for total, ways in odds.weights(dice).items()})


def _falls(node: Node, ties: bool) -> Falls:
    if isinstance(node, int):
        return Counter({(node, ()): 1})
    if isinstance(node, Pool):
        return _pool_falls(node, ties)
    if isinstance(node, Negative):
        return Counter({(-t, faces): n for (t, faces), n in _falls(node.operand, ties).items()})
    falls: Falls = Counter()
    left, right = _falls(node.left, ties).items(), _falls(node.right, ties).items()
    for ((a, a_faces), a_ways), ((b, b_faces), b_ways) in product(left, right):
        falls[calculate(node.operator, a, b), a_faces + b_faces] += a_ways * b_ways
    return falls


def _pool_falls(pool: Pool, ties: bool) -> Falls:
    falls: Falls = Counter()
    span, numbers = pool.kept_span(pool.size), [(number, None) for number in pool.numbers]
    for parts in product(*map(_group_falls, pool.groups)):
        dice = [die for each, _ in parts for die in each]
        kept = sorted([*dice, *numbers], key=lambda one: one[0])[span.start : span.stop]
        faces = [face for _, face in kept if face is not None]
        shown = [face for _, face in dice if face in faces] if ties else faces
        total = sum(pool.score(value) for value, _ in kept)
        falls[total, tuple(shown)] += prod(ways for _, ways in parts)
    return falls


def _group_falls(group: Group) -> list[tuple[list[tuple[int, int]], int]]:
    """Each way that its dice can lie, as values with their faces, and in how many orders."""
    return [
        (
            [(group.worth(face), face) for face in faces],
            factorial(group.count) // prod(map(factorial, Counter(faces).values())),
        )
        for faces in combinations_with_replacement(group.faces, group.count)
    ]
