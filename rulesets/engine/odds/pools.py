"""The chances of one handful of dice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count
from math import comb
from typing import TypeAlias

from rulesets.engine.notation.tree import Group, Pool
from rulesets.engine.odds import faces
from rulesets.engine.odds.plans import (
    Plan,
    Weights,
    afford,
    combined,
    fixed,
    known,
    mixed,
    remapped,
    repeated,
)
from rulesets.engine.odds.ranking import Kind, kind_of, ranked_plan

Hand: TypeAlias = frozenset[tuple[Kind, int]]
"""How many dice of each kind lie on the table when the throwing is over."""

CASE_COST = 60  # of weighing one way in which explosions can fall
PLANNING_SHARE = 10  # planning may use a tenth of the budget


def pool_plan(pool: Pool, tail_per_die: Fraction) -> Plan:
    groups = [group for group in pool.groups if group.count]
    afford(sum(len(group.faces) for group in groups) * faces.FACE_COST * PLANNING_SHARE)
    keeps_all = len(pool.kept_span(pool.size)) == pool.size and not any(g.explode for g in groups)
    if pool.selections and not keeps_all:
        return _selecting_plan(pool, groups, tail_per_die)
    plan = fixed(sum(map(pool.score, pool.numbers)))
    for group in groups:
        dice = repeated(_die_plan(pool, group, tail_per_die), group.count)
        plan = dice if len(groups) == 1 and not pool.numbers else combined("+", plan, dice)
    return plan


def subtotals_plan(pool: Pool, members: Iterable[Plan]) -> Plan:
    """Each member is worked out first, and then stands in the pool like one die."""
    spent = 0.0
    totals: list[Weights] = []
    for member in members:
        spent += member.cost + member.size * faces.FACE_COST
        afford(spent * PLANNING_SHARE)
        totals.append(member.run())
    if len(pool.kept_span(pool.size)) < pool.size:
        plan = ranked_plan(pool, Counter(map(kind_of, totals)))
    else:
        plan = fixed(0)
        for weights in totals:
            plan = combined("+", plan, known(remapped(weights, pool.score)))
    return replace(plan, cost=plan.cost + spent)


def _die_plan(pool: Pool, group: Group, tail: Fraction) -> Plan:
    if not group.explode:
        scores = remapped(faces.first_faces(group), lambda face: pool.score(group.worth(face)))
        return known(faces.lowest_terms(scores), faces.FACE_COST * len(group.faces))
    if group.explode.style != "compound" or pool.success is None:
        return faces.chain_plan(group, pool.score, tail)
    chain = faces.chain_plan(group, int, tail)
    return replace(
        chain,
        low=-bool(pool.failure),
        high=1,
        totals=3,
        cost=chain.cost + chain.size,
        run=lambda: remapped(chain.run(), pool.score),
    )


def _selecting_plan(pool: Pool, groups: list[Group], tail_per_die: Fraction) -> Plan:
    """Extra dice join the pool, so each number of explosions is a case of its own."""
    start = Counter(kind_of({number: 1}) for number in pool.numbers)
    hands: dict[Hand, Fraction] = {frozenset(start.items()): Fraction(1)}
    spent, face_count = 0.0, sum(len(group.faces) for group in groups)
    for group in groups:
        additions: dict[Hand, Fraction] = {}
        for chance, dice, cost in _ways_to_land(group, tail_per_die):
            spent += cost
            afford(spent * PLANNING_SHARE)
            hand = _as_hand(pool, dice)
            additions[hand] = additions.get(hand, 0) + chance
        spent += len(hands) * len(additions) * (CASE_COST + face_count)
        afford(spent * PLANNING_SHARE)
        hands = _joined(pool, hands, additions)
    cases = []
    for hand, chance in hands.items():
        cases.append((chance, plan := ranked_plan(pool, dict(hand))))
        afford(spent := spent + plan.cost)
    plan = mixed(cases)
    return replace(plan, cost=max(plan.cost, spent))


def _joined(
    pool: Pool, hands: dict[Hand, Fraction], additions: dict[Hand, Fraction]
) -> dict[Hand, Fraction]:
    joined: dict[Hand, Fraction] = {}
    for hand, chance in hands.items():
        for addition, its_chance in additions.items():
            both = _as_hand(pool, [*hand, *addition])
            joined[both] = joined.get(both, 0) + chance * its_chance
    return joined


def _as_hand(pool: Pool, dice: list[tuple[Kind, int]]) -> Hand:
    counts: Counter[Kind] = Counter()
    for kind, number in dice:
        counts[kind] += number
    selection = pool.selections[0]
    for kind in counts:
        # When three dice are kept, a fourth 6 changes nothing.
        if selection.keep and len(kind) == 1:
            counts[kind] = min(counts[kind], selection.count)
    return frozenset((+counts).items())


def _ways_to_land(
    group: Group, tail: Fraction
) -> Iterator[tuple[Fraction, list[tuple[Kind, int]], float]]:
    """Each with its chance, its dice, and what it cost to find."""
    if not group.explode:
        die = kind_of(remapped(faces.first_faces(group), group.worth))
        yield Fraction(1), [(die, group.count)], len(die)
        return
    if group.explode.style == "compound":
        chain = faces.chain_plan(group, int, tail)
        afford(chain.cost * PLANNING_SHARE)
        yield Fraction(1), [(kind_of(chain.run()), group.count)], chain.cost
        return
    loss = group.explode.style == "penetrate"
    first = faces.split(faces.first_faces(group), group.explode)
    extra = faces.split(faces.extra_faces(group), group.explode)
    if group.explode.style == "once":
        extra = faces.extra_faces(group), {}
    first_calm, first_hot = map(kind_of, first)
    extra_calm, extra_hot = (kind_of(remapped(part, lambda face: face - loss)) for part in extra)
    starts, goes_on = _share(*first), _share(*extra)
    for chains in range(group.count + 1):
        calm = group.count - chains
        chance = comb(group.count, chains) * starts**chains * (1 - starts) ** calm
        if not chance:
            continue
        for links, its_chance in _further_explosions(chains, goes_on, tail):
            dice = [(first_calm, calm), (first_hot, chains), (extra_calm, chains)]
            cost = CASE_COST + len(group.faces) + chance.denominator.bit_length() / 10
            yield chance * its_chance, [*dice, (extra_hot, links)], cost


def _share(calm: Weights, hot: Weights) -> Fraction:
    return Fraction(sum(hot.values()), sum(calm.values()) + sum(hot.values()))


def _further_explosions(
    chains: int, goes_on: Fraction, tail: Fraction
) -> Iterator[tuple[int, Fraction]]:
    """How many extra dice explode before every chain has ended; the last case takes the tail."""
    left, chance = Fraction(1), (1 - goes_on) ** chains
    for links in count():
        if left - chance <= tail:
            yield links, left
            return
        yield links, chance
        left -= chance
        chance *= goes_on * (links + chains) / (links + 1)
