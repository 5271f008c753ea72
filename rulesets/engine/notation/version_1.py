"""Reads the first version of the notation, in which stored dice may be written.

It differs in three ways: `1d4x2` multiplies, `d20cs>19` counts, and `{2d6,d8}` pools single dice.
"""

from lark import v_args

from rulesets.engine.notation.braces import one_die
from rulesets.engine.notation.errors import DiceError
from rulesets.engine.notation.expression import with_closing_edge
from rulesets.engine.notation.grammar import TreeBuilder, built
from rulesets.engine.notation.line import Line
from rulesets.engine.notation.tree import Group, Node, Pool


@v_args(inline=True)
class _Builder(TreeBuilder):
    def refuse_count(self, term: str, modifiers: tuple[str, ...]) -> None:
        pass

    def members(self, *members: Node) -> Pool:
        groups = [_groups_of(member) for member in members if not isinstance(member, int)]
        numbers = tuple(member for member in members if isinstance(member, int))
        return Pool(tuple(group for some in groups for group in some), numbers)


def _groups_of(member: Node) -> tuple[Group, ...]:
    match member:
        case Pool(groups, (), (), None):
            return groups
    if die := one_die(member):
        return (die,)
    raise DiceError("Braces pooled only single dice.")


def tree_of(typed: Line) -> Node:
    return with_closing_edge(built(typed.formula, _Builder), typed.edge)
