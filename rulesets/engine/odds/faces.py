"""The chances of a single die, through its rerolls and explosions."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from math import ceil, gcd, log, log2

from rulesets.engine.notation.tree import D66, D66_VALUES, Explode, Group
from rulesets.engine.odds.plans import Plan, Weights, remapped, step_cost

FACE_COST = 5  # of working out, for one face, what becomes of it


def lowest_terms(weights: Weights) -> Weights:
    divisor = gcd(*weights.values())
    return {total: weight // divisor for total, weight in weights.items()}


def first_faces(group: Group) -> Weights:
    """Of a die in the first handful, once its rerolls are done."""
    if group.sides == D66:
        return dict.fromkeys(D66_VALUES, 1)
    if not group.reroll:
        return extra_faces(group)
    when, sides = group.reroll.when, len(group.faces)
    if not group.reroll.once:
        return {face: 1 for face in group.faces if not when.holds(face)}
    again = when.count_in(group.faces)
    return lowest_terms({face: again + (0 if when.holds(face) else sides) for face in group.faces})


def extra_faces(group: Group) -> Weights:
    return dict.fromkeys(group.faces, 1)


def split(faces: Weights, explode: Explode) -> tuple[Weights, Weights]:
    """The faces that end a chain, and those that explode."""
    hot = {face: weight for face, weight in faces.items() if explode.when.holds(face)}
    return {face: weight for face, weight in faces.items() if face not in hot}, hot


def chain_plan(group: Group, score: Callable[[int], int], tail: Fraction) -> Plan:
    """The scores of one die and of all the extra dice that it brings.

    The chain is cut where going further has a chance below `tail`: that last die counts, but
    does not explode.
    """
    explode = group.explode
    assert explode
    loss = explode.style == "penetrate"
    first = [remapped(part, score) for part in split(first_faces(group), explode)]
    extra = [
        remapped(part, lambda face: score(face - loss))
        for part in split(extra_faces(group), explode)
    ]
    last = remapped(extra_faces(group), lambda face: score(face - loss))
    sides, hot_faces = len(group.faces), sum(extra[1].values())
    depth = 1
    if hot_faces and explode.style != "once":
        depth = ceil(log(tail) / log(hot_faces / sides))

    def run() -> Weights:
        rest = last
        for calm, hot in [extra] * (depth - 1) + [first]:
            whole = sum(rest.values())
            longer: Weights = defaultdict(int, {total: n * whole for total, n in calm.items()})
            for start, start_weight in hot.items():
                for total, weight in rest.items():
                    longer[start + total] += start_weight * weight
            rest = longer
        return rest

    scores = [*first[0], *first[1], *last]
    steps = [0, *first[1], *extra[1]]
    low, high = min(scores) + depth * min(steps), max(scores) + depth * max(steps)
    bits = log2(sum(first[0].values()) + sum(first[1].values())) + depth * log2(sides)
    links = depth * (high - low + 1) * (len(extra[1]) + 1)
    cost = 2 * FACE_COST * sides + links * step_cost(bits / 4) / 2
    return Plan(low, high, high - low + 1, bits, cost, run)
