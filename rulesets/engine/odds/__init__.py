"""The exact chances of a dice expression, as fractions that add up to 1.

Exploding dice have no largest total, so their chains are cut short: `margin` says by how much
that can move a chance.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from rulesets.engine.notation import Expression, parse
from rulesets.engine.notation.tree import Negative, Node, Pool, groups_in, pools_in
from rulesets.engine.odds.histogram import Bar, bars, mean
from rulesets.engine.odds.plans import OddsTooCostly, Plan, Weights, afford, combined, fixed
from rulesets.engine.odds.pools import pool_plan, subtotals_plan

__all__ = [
    "Bar",
    "OddsTooCostly",
    "bars",
    "chance_at_least",
    "cost",
    "distribution",
    "margin",
    "mean",
    "weights",
]

TAIL = Fraction(1, 10**9)


def distribution(expression: Expression | str) -> dict[int, Fraction]:
    """Each possible total with its chance, from low to high."""
    ways = weights(expression)
    whole = sum(ways.values())
    return {total: Fraction(ways[total], whole) for total in sorted(ways)}


def chance_at_least(expression: Expression | str, n: int) -> Fraction:
    weights = _weights(_parsed(expression))
    reaching = sum(weight for total, weight in weights.items() if total >= n)
    return Fraction(reaching, sum(weights.values()))


def weights(expression: Expression | str) -> Weights:
    """Each possible total, with a whole number in proportion to its chance."""
    return dict(_weights(_parsed(expression)))


def cost(expression: Expression | str) -> float:
    """What its odds would take, in the units of `plans`, without working them out."""
    tree = _parsed(expression).tree
    return _whole_plan(tree, TAIL / max(_endless_dice(tree), 1)).cost


def margin(expression: Expression | str) -> Fraction:
    """The most by which any chance can be off: 0, unless dice can explode without end."""
    return TAIL if _endless_dice(_parsed(expression).tree) else Fraction(0)


def _parsed(expression: Expression | str) -> Expression:
    return parse(expression) if isinstance(expression, str) else expression


def _endless_dice(tree: Node) -> int:
    return sum(
        group.count
        for group in groups_in(tree)
        if group.explode and group.explode.style != "once"
        if group.explode.when.count_in(group.faces)
    )


@lru_cache(maxsize=4)  # a histogram and a chance are often asked for together
def _weights(expression: Expression) -> Weights:
    tail_per_die = TAIL / max(_endless_dice(expression.tree), 1)
    return _whole_plan(expression.tree, tail_per_die).carry_out()


def _whole_plan(tree: Node, tail_per_die: Fraction) -> Plan:
    plans: list[Plan] = []
    for pool in pools_in(tree):
        if pool.subtotals:
            members = (_whole_plan(node, tail_per_die) for node in pool.subtotals + pool.numbers)
            plans.append(subtotals_plan(pool, members))
        else:
            plans.append(pool_plan(pool, tail_per_die))
        afford(sum(plan.cost for plan in plans))
    return _plan(tree, iter(plans))


def _plan(node: Node, pool_plans: Iterator[Plan]) -> Plan:
    if isinstance(node, int):
        return fixed(node)
    if isinstance(node, Pool):
        return next(pool_plans)
    if isinstance(node, Negative):
        return combined("*", _plan(node.operand, pool_plans), fixed(-1))
    return combined(node.operator, _plan(node.left, pool_plans), _plan(node.right, pool_plans))
