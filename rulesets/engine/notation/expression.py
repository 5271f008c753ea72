"""A parsed roll, ready to be thrown any number of times."""

from dataclasses import dataclass, field
from functools import lru_cache

from rulesets.engine.notation import limits, line, wording
from rulesets.engine.notation.errors import DiceError, quoted
from rulesets.engine.notation.modifiers import with_edge
from rulesets.engine.notation.roller import Roller
from rulesets.engine.notation.tree import Negative, Node, Operation, Pool, pools_in
from rulesets.engine.rolls import Draw, Roll


@dataclass(frozen=True, slots=True)
class Expression:
    text: str  # in the standard spelling, without command, labels or comment
    reading: str
    secret: bool
    comment: str
    label: str  # the [labels] and the comment together
    tree: Node = field(repr=False, compare=False)
    layout: str = field(repr=False, compare=False)  # the arithmetic, with {} for each pool
    bracketed: tuple[bool, ...] = field(repr=False, compare=False)

    def roll(self, draw: Draw) -> Roll:
        roller = Roller(draw)
        total = roller.total(self.tree)
        limits.check_total(total)  # explosions can outgrow what `parse` foresaw
        arithmetic = self.layout.format(*map(_shown_sum, roller.addends, self.bracketed))
        return Roll(
            total=total,
            dice=roller.dice,
            expression=self.text,
            arithmetic=arithmetic.replace("+ −", "− "),
            reading=self.reading,
            label=self.label,
        )


def _shown_sum(addends: list[int], bracketed: bool) -> str:
    text = " + ".join(map(str, addends)).replace("-", "−") or "0"
    return f"({text})" if bracketed and not text.isdigit() else text


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Reads a line of dice notation, or raises `DiceError` to say why not."""
    # Importing lark takes longer than most commands take to run.
    from rulesets.engine.notation.grammar import tree_of

    typed = line.split(text)
    tree = with_closing_edge(tree_of(typed.formula), typed.edge)
    limits.check_size(tree)
    bracketed: list[bool] = []

    def leave_gap(_: Pool, tight: bool) -> str:
        bracketed.append(tight)
        return "{}"

    layout = wording.written(tree, leave_gap, wording.SHOWN_SIGNS)
    return Expression(
        text=wording.spelled(tree),
        reading=wording.in_words(tree),
        secret=typed.secret,
        comment=typed.comment,
        label=": ".join(filter(None, [", ".join(typed.labels), typed.comment])),
        tree=tree,
        layout=layout,
        bracketed=tuple(bracketed),
    )


def with_closing_edge(tree: Node, word: str) -> Node:
    """In `d20+d4+5 adv`, the advantage belongs to the d20."""
    if not word:
        return tree
    pools = list(pools_in(tree))
    d20s = [pool for pool in pools if pool.size == 1 and pool.groups and pool.groups[0].sides == 20]
    candidates = d20s or pools
    if len(candidates) != 1:
        raise DiceError(f"Put {quoted(word)} right after its die, as in (d20 {word})+d4.")

    def rebuilt(node: Node) -> Node:
        if isinstance(node, Operation):
            return Operation(node.operator, rebuilt(node.left), rebuilt(node.right))
        if isinstance(node, Negative):
            return Negative(rebuilt(node.operand))
        return with_edge(candidates[0], word) if node is candidates[0] else node

    return rebuilt(tree)
