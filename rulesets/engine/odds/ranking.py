"""The chances of keeping some dice of a sorted pool."""

from collections.abc import Callable
from itertools import accumulate
from math import comb, log2, prod
from threading import Lock
from typing import TypeAlias

from rulesets.engine.notation.tree import Pool
from rulesets.engine.odds.faces import lowest_terms
from rulesets.engine.odds.plans import (
    BUDGET,
    OddsTooCostly,
    Plan,
    Weights,
    fixed,
    remapped,
    step_cost,
)

Kind: TypeAlias = tuple[tuple[int, int], ...]
"""A die, as its values and their weights."""

MAX_VALUES = 300  # icepool recurses once for each
_icepool_caches = Lock()


def kind_of(weights: Weights) -> Kind:
    return tuple(sorted(lowest_terms(weights).items()))


def ranked_plan(pool: Pool, dice: dict[Kind, int]) -> Plan:
    size = sum(dice.values())
    span = pool.kept_span(size)
    if not span:
        return fixed(0)
    values = sorted({value for kind in dice for value, _ in kind})
    low, high = (-bool(pool.failure), 1) if pool.success else (values[0], values[-1])
    bits = sum(count * log2(sum(weight for _, weight in kind)) for kind, count in dice.items())
    if len(span) == 1 and (span.start == 0 or span.stop == size):
        cost = len(values) * (1 + len(dice)) * (1 + 2 * step_cost(bits))
        highest = span.stop == size
        return Plan(
            low,
            high,
            len(values),
            bits,
            cost,
            lambda: remapped(_extreme(dice, values if highest else values[::-1]), pool.score),
        )
    if len(values) > MAX_VALUES:
        raise OddsTooCostly
    totals = min((high - low) * len(span) + 1, comb(len(values) + len(span) - 1, len(span)))
    cost = _icepool_cost(dice, values, span, totals, bits)
    return Plan(
        low * len(span),
        high * len(span),
        totals,
        bits,
        cost,
        lambda: _with_icepool(dice, span, pool.score),
    )


def _extreme(dice: dict[Kind, int], values: list[int]) -> Weights:
    """The highest die is at most a value just when every die is; likewise for the lowest."""
    within = [1] * len(values)
    for kind, count in dice.items():
        weights = dict(kind)
        running = accumulate(weights.get(value, 0) for value in values)
        within = [ways * weight**count for ways, weight in zip(within, running, strict=True)]
    steps = zip(values, [0, *within], within, strict=False)
    return {value: ways - before for value, before, ways in steps if ways > before}


def _icepool_cost(
    dice: dict[Kind, int], values: list[int], span: range, totals: int, bits: float
) -> float:
    """icepool goes through the values, and tries each number of dice that could show each."""
    size = sum(dice.values())
    depth = min(span.stop, size - span.start)  # it starts from the nearer end, and stops early
    moves = 0.0
    for value in values:
        undecided = [
            count
            for kind, count in dice.items()
            if len(kind) > 1 and kind[0][0] <= value <= kind[-1][0]
        ]
        choices = min(prod(count + 1 for count in undecided), BUDGET)
        states = min(choices, comb(depth - 1 + len(undecided), len(undecided)))
        moves += states * choices * (1 - states / choices / 2) ** len(undecided)
    sums = min(totals, BUDGET) * step_cost(bits) * (0.4 if depth <= size / 2 else 2)
    per_move = 30 + 4 * len(dice) + size / 10 + sums
    binomials = sum(len({weight for _, weight in kind}) * n**2 for kind, n in dice.items())
    truncated_dice = 5 * len(values) ** 2 * len(dice)
    return 500 + truncated_dice + moves * per_move + binomials * step_cost(bits / 4)


def _with_icepool(dice: dict[Kind, int], span: range, score: Callable[[int], int]) -> Weights:
    # Slow to import, and most rolls do without.
    import icepool  # type: ignore[import-untyped]
    from icepool.evaluator import SumEvaluator  # type: ignore[import-untyped]
    from icepool.math import comb_row_cache  # type: ignore[import-untyped]

    with _icepool_caches:
        try:
            pool = icepool.Pool({icepool.Die(dict(kind)): count for kind, count in dice.items()})
            result = SumEvaluator(score).evaluate(pool[span.start : span.stop])
            return {total: weight for total, weight in result.items() if weight}
        finally:
            # These caches are global and unbounded, and a server sees any number of expressions.
            icepool.Pool.clear_cache()
            comb_row_cache.clear()
