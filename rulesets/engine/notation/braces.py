"""What stands between braces: totals parted by commas, or single dice joined by plus signs."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.engine.notation.errors import DiceError
from rulesets.engine.notation.tree import Group, Node, Operation, Pool


def pool_of(members: Sequence[Node]) -> Pool:
    numbers = tuple(member for member in members if isinstance(member, int))
    rolled = tuple(member for member in members if not isinstance(member, int))
    dice = [die for member in rolled if (die := one_die(member)) and die.is_one_value]
    if len(dice) == len(rolled):
        return Pool(tuple(dice), numbers)
    if len(members) > 1:
        return Pool((), numbers, subtotals=rolled)
    return _single_dice(rolled[0])


def one_die(member: Node) -> Group | None:
    """The die of `d20` or of `d20+5`."""
    match member:
        case Pool((Group(count=1) as die,), (), (), None):
            return die
        case Operation("+" | "-" as sign, left, int(bonus)):
            if (found := one_die(left)) and found.explode is None:
                return replace(found, bonus=found.bonus + (bonus if sign == "+" else -bonus))
    return None


def _single_dice(member: Node) -> Pool:
    match member:
        case Pool(groups, numbers, (), None, subtotals=()):
            return Pool(groups, numbers)
        case Operation("+", left, right):
            first, second = _single_dice(left), _single_dice(right)
            return Pool(first.groups + second.groups, first.numbers + second.numbers)
    raise DiceError(
        "Braces hold single dice, with other sums outside, as in {2d6+d8}kh+3, "
        "or several totals, as in {2d6+1,d8}kh."
    )
