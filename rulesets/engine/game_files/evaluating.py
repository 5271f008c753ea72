"""What a formula comes to: a number, or dice that are yet to be thrown."""

import operator
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from rulesets.engine.game_files.formulas import Node, parse_formula
from rulesets.engine.game_files.schema import MOST

MAX_DICE = 30
MAX_SIDES = 1000

Scope: TypeAlias = Mapping[str, int]
"""Each name's number. A word that a field holds is there as "calling=scout"."""
Thrower: TypeAlias = Callable[[str], int]

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left // right if right else 0,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


def within(number: int, least: int = -MOST, most: int = MOST) -> int:
    return least if number < least or most < least else most if number > most else number


def work_out(formula: str, scope: Scope, throw: Thrower | None = None) -> int:
    return value_of(parse_formula(formula), scope, throw) if formula else 0


def value_of(node: Node, scope: Scope, throw: Thrower | None = None) -> int:
    kind, parts = node.kind, node.parts
    if kind == "number":
        return node.number
    if kind in ("name", "has"):
        return scope.get(node.text, 0)
    if apply := _OPERATORS.get(kind):
        left, right = value_of(parts[0], scope, throw), value_of(parts[1], scope, throw)
        return within(int(apply(left, right)))
    if kind in ("if", "pick"):
        return value_of(_branch(node, scope, throw), scope, throw)
    if kind == "dice":
        pool = _pool(node, scope, throw)
        return within(throw(pool.text)) if throw and pool.count > 0 else 0
    values = (value_of(part, scope, throw) for part in parts)
    match kind:
        case "and":
            return int(all(values))
        case "or":
            return int(any(values))
        case "not":
            return int(not next(values))
        case "abs":
            return abs(next(values))
    return min(values) if kind == "min" else max(values)


def _branch(node: Node, scope: Scope, throw: Thrower | None = None) -> Node:
    parts = node.parts
    if node.kind == "pick":
        return parts[within(value_of(parts[0], scope, throw), 1, len(parts) - 1)]
    for test, outcome in zip(parts[::2], parts[1::2], strict=False):
        if value_of(test, scope, throw):
            return outcome
    return parts[-1]


class Pool(NamedTuple):
    count: int  # type: ignore[assignment]
    sides: str
    rules: str = ""  # such as kh3

    @property
    def text(self) -> str:
        if self.count < 1:
            return "0"
        dice = f"{min(self.count, MAX_DICE)}d{self.sides}"
        # The notation takes a lone die's cs for the mark of a critical, unless it is in braces.
        before, counts, after = self.rules.partition("cs")
        return f"{{{dice}{before}}}cs{after}" if counts and self.count == 1 else dice + self.rules


def _pool(node: Node, scope: Scope, throw: Thrower | None = None) -> Pool:
    count, sides, *rules = node.parts
    size = sides.text if sides.kind == "text" else value_of(sides, scope, throw)
    after = (one.text if one.kind == "text" else str(value_of(one, scope, throw)) for one in rules)
    if isinstance(size, int):
        if size < 1:
            return Pool(0, "6")
        size = str(min(size, MAX_SIDES))
    return Pool(value_of(count, scope, throw), size, "".join(after))


class Handful(NamedTuple):
    """A formula as its pools of dice, any other dice in notation, and its plain numbers."""

    pools: list[Pool]
    others: list[str]
    numbers: list[tuple[str, int]]  # each with the name that gave it, if one did

    @property
    def dice(self) -> str:
        return "+".join([*(one.text for one in self.pools if one.count > 0), *self.others]) or "0"


def handful_of(formula: str, scope: Scope, dice: Mapping[str, Pool | str]) -> Handful:
    """`dice` are the names that stand for dice here, such as a weapon."""
    handful = Handful([], [], [])
    for sign, node in _terms(parse_formula(formula), scope, 1):
        named = dice.get(node.text) if node.kind == "name" else None
        if sign > 0 and (node.kind == "dice" or isinstance(named, Pool)):
            handful.pools.append(named if isinstance(named, Pool) else _pool(node, scope))
        elif isinstance(written := _written(node, scope, dice), str):
            handful.others.append(written if sign > 0 else f"(-{written})")
        else:
            handful.numbers.append((node.text if node.kind == "name" else "", sign * written))
    return handful


def _terms(node: Node, scope: Scope, sign: int) -> Iterator[tuple[int, Node]]:
    if node.kind in ("+", "-"):
        yield from _terms(node.parts[0], scope, sign)
        yield from _terms(node.parts[1], scope, sign if node.kind == "+" else -sign)
    elif node.kind in ("if", "pick"):
        yield from _terms(_branch(node, scope), scope, sign)
    else:
        yield sign, node


def _written(node: Node, scope: Scope, dice: Mapping[str, Pool | str]) -> str | int:
    """In dice notation, or as a number if it has no dice."""
    if node.kind == "dice":
        return _pool(node, scope).text
    if node.kind == "name" and (named := dice.get(node.text)):
        return named.text if isinstance(named, Pool) else f"({named})"
    if node.kind in ("if", "pick"):
        return _written(_branch(node, scope), scope, dice)
    if node.kind not in ("+", "-", "*", "/", "min", "max"):
        return value_of(node, scope)
    parts = [_written(one, scope, dice) for one in node.parts]
    numbers = tuple(Node("number", number=one) for one in parts if isinstance(one, int))
    if len(numbers) == len(parts):
        return value_of(Node(node.kind, numbers), scope)
    if node.kind in ("min", "max"):
        # In braces, the dice of 2d6 would each stand alone.
        members = (f"{one}+0" if isinstance(one, str) else str(one) for one in parts)
        return f"{{{','.join(members)}}}{'kl' if node.kind == 'min' else 'kh'}1"
    if node.kind == "/":
        return f"floor(({parts[0]})/{parts[1]})" if parts[1] != 0 else 0
    return f"({parts[0]}{node.kind}({parts[1]}))"
