"""What an expression means. The roller, the wording and the odds all read this tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from rulesets.engine.rolls import Sides, faces_of

D66 = 66
D66_VALUES = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


@dataclass(frozen=True, slots=True)
class Condition:
    sign: str  # one of = < <= > >=
    number: int

    def holds(self, value: int) -> bool:
        if value == self.number:
            return "=" in self.sign
        return ("<" if value < self.number else ">") in self.sign

    def count_in(self, faces: range) -> int:
        below = min(max(self.number - faces.start, 0), len(faces))
        equal = int(self.number in faces)
        shares = {"<": below, "=": equal, ">": len(faces) - below - equal}
        return sum(shares[sign] for sign in self.sign)


@dataclass(frozen=True, slots=True)
class Reroll:
    when: Condition
    once: bool


@dataclass(frozen=True, slots=True)
class Explode:
    when: Condition
    style: Literal["plain", "once", "compound", "penetrate"] = "plain"


@dataclass(frozen=True, slots=True)
class Group:
    """Dice of one kind, with what happens to each of them alone, in this order."""

    count: int
    sides: Sides
    reroll: Reroll | None = None
    explode: Explode | None = None
    least: int | None = None
    most: int | None = None
    bonus: int = 0  # the 5 of {d20+5, d20}kh

    @property
    def faces(self) -> range:
        return faces_of(self.sides)

    @property
    def thrown(self) -> int:
        """How many real dice the first handful holds."""
        return self.count * 2 if self.sides == D66 else self.count

    @property
    def is_one_value(self) -> bool:
        """Whether it always puts exactly one value into its pool."""
        return self.count == 1 and (self.explode is None or self.explode.style == "compound")

    def worth(self, face: int) -> int:
        if self.least is not None:
            face = max(face, self.least)
        if self.most is not None:
            face = min(face, self.most)
        return face + self.bonus


@dataclass(frozen=True, slots=True)
class Selection:
    keep: bool  # or drop
    highest: bool  # or lowest
    count: int


@dataclass(frozen=True, slots=True)
class Pool:
    """One handful: `4d6kh3`, or all that stands in a pair of braces."""

    groups: tuple[Group, ...]
    numbers: tuple[int, ...] = ()  # the 10 of {d20, 10}kh
    selections: tuple[Selection, ...] = ()
    success: Condition | None = None
    failure: Condition | None = None
    sort: Literal["sa", "sd"] | None = None
    subtotals: tuple["Node", ...] = ()  # in place of groups: each 2d6 of {2d6, 2d6}kh

    @property
    def size(self) -> int:
        return sum(group.count for group in self.groups) + len(self.numbers + self.subtotals)

    @property
    def counts_one_die(self) -> bool:
        """Without braces, Roll20 would read its `cs` as the mark of a critical."""
        return self.success is not None and len(self.kept_span(self.size)) == 1

    def kept_span(self, size: int) -> range:
        """The places that count, among `size` values sorted from low to high."""
        span = range(size)
        for selection in self.selections:
            staying = selection.count if selection.keep else max(len(span) - selection.count, 0)
            from_top = selection.keep == selection.highest
            span = span[max(len(span) - staying, 0) :] if from_top else span[:staying]
        return span

    def score(self, value: int) -> int:
        """What a kept value adds to the total."""
        if self.success is None:
            return value
        return self.success.holds(value) - bool(self.failure and self.failure.holds(value))


Operator: TypeAlias = Literal["+", "-", "*", "floor", "ceil", "round"]
DIVISIONS = ("floor", "ceil", "round")


@dataclass(frozen=True, slots=True)
class Operation:
    operator: Operator
    left: "Node"
    right: "Node"


@dataclass(frozen=True, slots=True)
class Negative:
    operand: "Node"


Node: TypeAlias = int | Pool | Operation | Negative


def calculate(operator: Operator, left: int, right: int) -> int:
    match operator:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return left * right
        case "floor":
            return left // right
        case "ceil":
            return -(-left // right)
        case "round":  # halves go up, as in Roll20 and Foundry
            return (2 * left + right) // (2 * right)


def pools_in(node: Node) -> Iterator[Pool]:
    """From left to right, which is the order they are rolled in."""
    waiting = [node]
    while waiting:
        match waiting.pop():
            case Pool() as pool:
                yield pool
            case Operation(_, left, right):
                waiting += right, left
            case Negative(operand):
                waiting.append(operand)


def groups_in(node: Node) -> Iterator[Group]:
    """All the dice, those of subtotals too."""
    for pool in pools_in(node):
        yield from pool.groups
        for subtotal in pool.subtotals:
            yield from groups_in(subtotal)
