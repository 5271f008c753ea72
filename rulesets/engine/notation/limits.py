"""What is too big to roll."""

from fractions import Fraction

from rulesets.engine.notation.errors import DiceError
from rulesets.engine.notation.tree import Group, Negative, Node, Operation, Pool, groups_in

MAX_CHARACTERS = 500
MAX_DEPTH = 20
MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_TOTAL = 10**15  # whole numbers this size survive JSON and JavaScript
MAX_EXPECTED_EXTRA_DICE = 1_000
MAX_EXTRA_DICE = 20_000  # far past bad luck: this stops dice that are not random


def check_depth(formula: str) -> None:
    depth = 0
    for character in formula:
        depth += (character in "({") - (character in ")}")
        if depth > MAX_DEPTH:
            raise DiceError(f"A roll can have at most {MAX_DEPTH} levels of brackets.")


def check_count(dice: int) -> None:
    if dice > MAX_DICE:
        raise DiceError(f"A roll can have at most {MAX_DICE:,} dice.")


def check_size(tree: Node) -> None:
    groups = list(groups_in(tree))
    check_count(sum(group.thrown for group in groups))
    if sum(map(_expected_extra_dice, groups)) > MAX_EXPECTED_EXTRA_DICE:
        raise DiceError(
            f"That roll would take over {MAX_EXPECTED_EXTRA_DICE:,} extra dice to end; "
            "reroll or explode on fewer faces."
        )
    _reach(tree)


def _expected_extra_dice(group: Group) -> Fraction:
    sides = len(group.faces)
    extra = Fraction(0)
    rules = []
    if group.reroll:
        rules.append((group.reroll.when, group.reroll.once, "is rerolled"))
    if group.explode:
        rules.append((group.explode.when, group.explode.style == "once", "explodes"))
    for condition, once, happens in rules:
        hits = condition.count_in(group.faces)
        if hits == sides and not once:
            raise DiceError(f"That roll could never end, because every face {happens}.")
        extra += Fraction(hits, sides if once else sides - hits)
    return extra * group.count


def _reach(node: Node) -> int:
    """How far from zero a total can be, explosions aside."""
    match node:
        case int():
            size = abs(node)
        case Pool():
            size = sum(map(abs, node.numbers)) + sum(
                group.count * max(abs(group.worth(group.faces[end])) for end in (0, -1))
                for group in node.groups
            )
            size += sum(map(_reach, node.subtotals))
        case Negative(operand):
            size = _reach(operand)
        case Operation("*", left, right):
            size = _reach(left) * _reach(right)
        case Operation("+" | "-", left, right):
            size = _reach(left) + _reach(right)
        case Operation(_, dividend, _):
            size = _reach(dividend)
    check_total(size)
    return size


def check_total(total: int) -> None:
    if abs(total) > MAX_TOTAL:
        raise DiceError(f"That roll is too big: a total can be at most {MAX_TOTAL:,}.")
