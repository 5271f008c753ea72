"""The grammar of a formula, and the tree that each of its rules builds."""

from functools import cache
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from rulesets.engine.notation.braces import pool_of
from rulesets.engine.notation.errors import DiceError, quoted
from rulesets.engine.notation.hints import DIVISION_HINT, check_for_traps, explain
from rulesets.engine.notation.limits import MAX_SIDES, check_count, check_depth
from rulesets.engine.notation.line import LABEL_MARK
from rulesets.engine.notation.modifiers import KIND_OF, Modifier, modified
from rulesets.engine.notation.tree import Group, Negative, Node, Operation, Operator, Pool
from rulesets.engine.rolls import Sides

NAMES = "|".join(sorted(KIND_OF.keys() - {"d", "x"}, key=lambda name: (-len(name), name)))
# A bare d or x is a modifier only when it touches its dice: 2d6 d8 drops nothing, 3d6x10 is times.
TOUCHING = r"(?<! )d|(?<! )x(?! ?(?:[0-9({]|d[0-9%f]))"

GRAMMAR = rf"""
?start: _LABEL* sum
?sum: product
    | sum "+" product -> add
    | sum "-" product -> subtract
?product: signed
    | product ("*" | "x") signed -> multiply
    | product "//" signed -> divide_down
?signed: atom _LABEL*
    | "+" signed
    | "-" signed -> negate
?atom: NUMBER -> number
    | DICE MODIFIER* -> dice
    | "{{" members "}}" MODIFIER* -> braces
    | "(" sum ")"
    | ROUNDING "(" product "/" signed ")" -> divide
members: sum ("," sum)*

DICE.2: /[0-9]*d(?:[0-9]+|%|f)/
MODIFIER.3: /(?:{NAMES}|{TOUCHING})(?: ?(?:[<>]=?|=) ?-?[0-9]+|[0-9]+)?/
ROUNDING: "floor" | "ceil" | "round"
NUMBER: /[0-9]+/
_LABEL: "{LABEL_MARK}"
%ignore " "
"""


@v_args(inline=True)
class TreeBuilder(Transformer[Token, Node]):
    def number(self, digits: str) -> int:
        return int(digits)

    def add(self, left: Node, right: Node) -> Node:
        return Operation("+", left, right)

    def subtract(self, left: Node, right: Node) -> Node:
        return Operation("-", left, right)

    def multiply(self, left: Node, right: Node) -> Node:
        return Operation("*", left, right)

    def negate(self, operand: Node) -> Node:
        if isinstance(operand, int):
            return -operand
        return operand.operand if isinstance(operand, Negative) else Negative(operand)

    def divide(self, rounding: str, dividend: Node, divisor: Node) -> Node:
        if not isinstance(divisor, int) or divisor < 1:
            raise DiceError(f"Divide by a whole number of 1 or more, {DIVISION_HINT}")
        return Operation(cast(Operator, str(rounding)), dividend, divisor)

    def divide_down(self, dividend: Node, divisor: Node) -> Node:
        return self.divide("floor", dividend, divisor)

    def dice(self, term: str, *modifiers: str) -> Pool:
        digits, sides = term.split("d")
        count = int(digits or 1)
        check_count(count)  # before anything takes the length of so many
        pool = self.braces(Pool((Group(count, _sides(sides)),)), *modifiers)
        if pool.counts_one_die:
            self.refuse_count(term, modifiers)
        return pool

    def refuse_count(self, term: str, modifiers: tuple[str, ...]) -> None:
        rules = "".join(modifiers).replace(" ", "")
        raise DiceError(
            f"{quoted(term + rules)} can be read two ways; leave out the cs if it only marks a "
            f"critical, or write {{{term}}}{rules} to count a success."
        )

    def members(self, *members: Node) -> Pool:
        return pool_of(members)

    def braces(self, pool: Pool, *modifiers: str) -> Pool:
        return modified(pool, [Modifier.read(text) for text in modifiers])


def _sides(typed: str) -> Sides:
    if typed == "f":
        return "F"
    sides = 100 if typed == "%" else int(typed)
    if typed == "00":
        raise DiceError(f"{quoted('d00')} has no sides; did you mean d100?")
    if not 1 <= sides <= MAX_SIDES:
        raise DiceError(f"A die has from 1 to {MAX_SIDES:,} sides.")
    return sides


@cache
def _parser(builder: type[TreeBuilder]) -> Lark:
    return Lark(GRAMMAR, parser="lalr", transformer=builder())


def tree_of(formula: str) -> Node:
    check_for_traps(formula)
    return built(formula, TreeBuilder)


def built(formula: str, builder: type[TreeBuilder]) -> Node:
    check_depth(formula)
    try:
        return cast(Node, _parser(builder).parse(formula))
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        raise explain(formula, len(formula) if ended else error.pos_in_stream or 0) from None
