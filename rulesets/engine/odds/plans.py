"""Work that is priced before it is done, so that a refusal comes at once.

A unit of cost is about a third of a microsecond; `benchmarks/bench_dice.py` checks them.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, log2
from typing import TypeAlias

from rulesets.engine.notation import DiceError
from rulesets.engine.notation.tree import Operator, calculate

Weights: TypeAlias = dict[int, int]
"""For each total, a positive number in proportion to its chance."""

BUDGET = 1_000_000
TOO_COSTLY = (
    "The exact odds of that roll would take too long to work out; try fewer dice or fewer sides."
)


class OddsTooCostly(DiceError):
    # Unpickling calls an exception with its message, and this one comes back from a worker.
    def __init__(self, message: str = TOO_COSTLY) -> None:
        super().__init__(message)


def afford(cost: float) -> None:
    if cost > BUDGET:
        raise OddsTooCostly


def step_cost(bits: float) -> float:
    """Of multiplying two weights and adding the result to a total."""
    return 0.3 + bits / 2_000 + (bits / 1_200) ** 2


@dataclass(frozen=True, slots=True)
class Plan:
    """Bounds on a result, and the way to get it. A plan over budget cannot be made."""

    low: int
    high: int
    totals: int  # how many at most
    bits: float  # about how many, in the sum of the weights
    cost: float
    run: Callable[[], Weights]

    def __post_init__(self) -> None:
        afford(self.cost)

    @property
    def width(self) -> int:
        return self.high - self.low + 1

    @property
    def size(self) -> int:
        return min(self.totals, self.width)

    def carry_out(self) -> Weights:
        afford(self.cost + self.size * (2 + self.bits / 100 + (self.bits / 600) ** 2))  # fractions
        return self.run()


def known(weights: Weights, cost: float = 0) -> Plan:
    bits = log2(sum(weights.values()))
    return Plan(min(weights), max(weights), len(weights), bits, cost, lambda: weights)


def fixed(number: int) -> Plan:
    return known({number: 1})


def remapped(weights: Weights, change: Callable[[int], int]) -> Weights:
    result: Weights = defaultdict(int)
    for total, weight in weights.items():
        result[change(total)] += weight
    return result


def combined(operator: Operator, left: Plan, right: Plan) -> Plan:
    corners = [
        calculate(operator, a, b) for a in (left.low, left.high) for b in (right.low, right.high)
    ]
    low, high, bits = min(corners), max(corners), left.bits + right.bits
    pairs = left.size * right.size

    def pair_by_pair() -> Weights:
        result: Weights = defaultdict(int)
        rights = right.run().items()
        for a, a_weight in left.run().items():
            for b, b_weight in rights:
                result[calculate(operator, a, b)] += a_weight * b_weight
        return result

    def packed() -> Weights:
        first, second = left.run(), right.run()
        if operator == "-":
            second = {-total: weight for total, weight in second.items()}
        room = _room(log2(sum(first.values()) * sum(second.values())))
        return _unpack(_pack(first, room) * _pack(second, room), room, min(first) + min(second))

    cost, run = pairs * step_cost(bits), pair_by_pair
    if operator in ("+", "-") and (packed_cost := _packed_cost(high - low + 1, bits)) < cost:
        cost, run = packed_cost, packed
    return Plan(low, high, pairs, bits, left.cost + right.cost + cost, run)


def repeated(plan: Plan, times: int) -> Plan:
    """The sum of several throws of the same thing."""
    if times <= 1:
        return plan if times else fixed(0)
    width, bits = (plan.width - 1) * times + 1, plan.bits * times

    def run() -> Weights:
        weights = plan.run()
        room = _room(log2(sum(weights.values())) * times)
        return _unpack(_pack(weights, room) ** times, room, min(weights) * times)

    cost = plan.cost + _packed_cost(width, bits)
    return Plan(plan.low * times, plan.high * times, width, bits, cost, run)


def mixed(cases: Sequence[tuple[Fraction, Plan]]) -> Plan:
    """One of several things happens, each with its chance."""
    plans = [plan for _, plan in cases]
    if len(plans) == 1:
        return plans[0]
    common = lcm(*(chance.denominator for chance, _ in cases))
    bits = log2(common) + 2 * max(plan.bits for plan in plans)
    totals = sum(plan.size for plan in plans)

    def run() -> Weights:
        parts = [(chance, plan.run()) for chance, plan in cases]
        shares = [chance / sum(weights.values()) for chance, weights in parts]
        whole = lcm(*(share.denominator for share in shares))
        result: Weights = defaultdict(int)
        for share, (_, weights) in zip(shares, parts, strict=True):
            factor = int(share * whole)
            for total, weight in weights.items():
                result[total] += weight * factor
        return result

    cost = sum(plan.cost for plan in plans) + totals * step_cost(bits)
    low, high = min(plan.low for plan in plans), max(plan.high for plan in plans)
    return Plan(low, high, totals, bits, cost, run)


# Adding dice is multiplying polynomials. With the weights packed side by side in one integer,
# Python's own multiplication does that tens of times faster than a loop, or icepool, can.


def _room(bits: float) -> int:
    return int(bits) // 8 + 2


def _packed_cost(width: int, bits: float) -> float:
    width = min(width, BUDGET * 10)  # over budget either way, and now it fits in a float
    return width * 0.8 + float((width * _room(bits)) ** 1.585) / 900


def _pack(weights: Weights, room: int) -> int:
    totals = range(min(weights), max(weights) + 1)
    slots = (weights.get(total, 0).to_bytes(room, "little") for total in totals)
    return int.from_bytes(b"".join(slots), "little")


def _unpack(number: int, room: int, low: int) -> Weights:
    data = number.to_bytes((number.bit_length() + 7) // 8, "little")
    slots = (int.from_bytes(data[at : at + room], "little") for at in range(0, len(data), room))
    return {total: weight for total, weight in enumerate(slots, low) if weight}
