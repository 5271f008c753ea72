"""The letters after a dice term, such as the `kh3` of `4d6kh3`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rulesets.engine.notation.errors import DiceError, quoted
from rulesets.engine.notation.tree import D66, Condition, Explode, Group, Pool, Reroll, Selection

EXPLOSIONS: dict[str, Literal["plain", "once", "compound", "penetrate"]] = {
    "!": "plain",
    "e": "plain",
    "x": "plain",
    "xo": "once",
    "!!": "compound",
    "!p": "penetrate",
}
# The kinds of modifier, in the one order on which Roll20, Foundry and Avrae agree.
KINDS = {
    "reroll": ("ro", "rr", "r"),
    "explode": tuple(EXPLOSIONS),
    "least": ("mi", "min"),
    "most": ("ma", "max"),
    "edge": ("adv", "advantage", "dis", "disadv", "disadvantage"),
    "select": ("k", "kh", "kl", "d", "dl", "dh", "pl", "ph"),
    "success": ("cs", "cf"),
    "failure": ("f", "df"),
    "sort": ("s", "sa", "sd"),
}
KIND_OF = {name: kind for kind, names in KINDS.items() for name in names}
# Roll20 reads > after these as "at least"; Foundry, Avrae and arithmetic do not.
LOOSE_IN_ROLL20 = ("ro", "!", "!!", "!p", "f")
PARTS = re.compile(r"([a-z!]+)([<>=]*)(-?[0-9]+)?")


@dataclass(frozen=True, slots=True)
class Modifier:
    text: str
    name: str
    sign: str
    number: int | None

    @classmethod
    def read(cls, typed: str) -> "Modifier":
        text = typed.replace(" ", "")
        name, sign, number = PARTS.findall(text)[0]
        return cls(text, name, sign, int(number) if number else None)

    @property
    def kind(self) -> str:
        return KIND_OF[self.name]

    def refused(self, reason: str) -> DiceError:
        return DiceError(f"{quoted(self.text)} {reason}")

    def condition(self) -> Condition:
        if self.number is None:
            example = ">=4" if self.kind == "success" else "6" if self.kind == "explode" else "1"
            raise self.refused(f"needs a face, as in {self.name}{example}.")
        if self.sign in ("<", ">") and self.name in LOOSE_IN_ROLL20:
            start, beyond = f"{self.name}{self.sign}=", self.number + (-1, 1)[self.sign == ">"]
            raise self.refused(
                f"can be read two ways; did you mean {start}{self.number} or {start}{beyond}?"
            )
        return Condition(self.sign or "=", self.number)

    def amount(self, default: int | None = None) -> int:
        number = default if self.number is None else self.number
        if self.sign or number is None:
            raise self.refused(f"takes a plain number, as in {self.name}2.")
        return number


def modified(pool: Pool, modifiers: Sequence[Modifier]) -> Pool:
    order = list(KINDS)
    in_order = sorted(modifiers, key=lambda modifier: order.index(modifier.kind))
    for modifier in in_order:
        pool = _apply(pool, modifier)
    if _order_that_matters(modifiers) != _order_that_matters(in_order):
        hint = "".join(modifier.text for modifier in in_order)
        raise DiceError(f"That order can be read two ways; did you mean {hint}?")
    return pool


def _order_that_matters(modifiers: Sequence[Modifier]) -> list[str]:
    kinds = [modifier.kind for modifier in modifiers if modifier.kind not in ("sort", "edge")]
    return ["least" if kind == "most" else kind for kind in kinds]


def _apply(pool: Pool, modifier: Modifier) -> Pool:
    if modifier.kind in ("edge", "sort") and modifier.number is not None:
        raise modifier.refused("takes no number.")
    match modifier.kind:
        case "edge":
            return with_edge(pool, modifier.name)
        case "select":
            return _select(pool, modifier)
        case "success":
            if modifier.name == "cf":
                raise modifier.refused("can be read two ways; to count low dice, write cs<=2.")
            _only_once(pool.success, modifier)
            return replace(pool, success=modifier.condition())
        case "failure":
            if pool.success is None:
                raise modifier.refused("takes failures from successes, as in 5d10cs>=8f1.")
            _only_once(pool.failure, modifier)
            return replace(pool, failure=modifier.condition())
        case "sort":
            return replace(pool, sort="sd" if modifier.name == "sd" else "sa")
    if pool.numbers or pool.subtotals or any(group.bonus for group in pool.groups):
        raise modifier.refused("belongs right after its die, inside the braces.")
    return replace(pool, groups=tuple(_for_each_die(group, modifier) for group in pool.groups))


def _only_once(earlier: object, modifier: Modifier) -> None:
    if earlier is not None:
        raise modifier.refused("is the second rule of its kind on those dice; use only one.")


def _for_each_die(group: Group, modifier: Modifier) -> Group:
    if group.sides == D66:
        raise modifier.refused("has no clear meaning on a d66, which is two dice.")
    match modifier.kind:
        case "reroll":
            if modifier.name == "r":
                faces = modifier.text[1:] or "1"
                if modifier.sign in ("<", ">"):
                    faces = f"{modifier.sign}={modifier.number}"
                raise modifier.refused(
                    f"can be read two ways; did you mean ro{faces} (reroll once) "
                    f"or rr{faces} (reroll until it stops)?"
                )
            if group.explode or (group.least, group.most) != (None, None):
                raise modifier.refused("belongs right after its die, inside the braces.")
            _only_once(group.reroll, modifier)
            group = replace(group, reroll=Reroll(modifier.condition(), modifier.name == "ro"))
        case "explode":
            _only_once(group.explode, modifier)
            on_top_face = modifier.number is None and modifier.name != "e"
            when = Condition("=", group.faces[-1]) if on_top_face else modifier.condition()
            group = replace(group, explode=Explode(when, EXPLOSIONS[modifier.name]))
        case "least":
            _only_once(group.least, modifier)
            group = replace(group, least=modifier.amount())
        case _:
            _only_once(group.most, modifier)
            group = replace(group, most=modifier.amount())
    if group.least is not None and group.most is not None and group.least > group.most:
        raise DiceError("A die's minimum cannot be above its maximum.")
    if group.explode and (group.least, group.most) != (None, None):
        raise DiceError("Exploding dice cannot also have a minimum or a maximum.")
    return group


def _select(pool: Pool, modifier: Modifier) -> Pool:
    keep = modifier.name[0] == "k"
    highest = modifier.name == "k" or modifier.name.endswith("h")
    selection = Selection(keep, highest, modifier.amount(default=1))
    if modifier.name == "d" and selection.count >= pool.size:
        raise modifier.refused("would drop every die; to add a die, put + before it.")
    for earlier in pool.selections:
        if keep or earlier.keep or earlier.highest == highest:
            raise modifier.refused("chooses dice a second time; to trim both ends, write dl1dh1.")
    return replace(pool, selections=(*pool.selections, selection))


def with_edge(pool: Pool, word: str) -> Pool:
    """Advantage or disadvantage: a second die, and the better or worse of the two."""
    if pool.size != 1 or pool.numbers or pool.selections or len(pool.groups) > 1:
        raise DiceError(f"{quoted(word)} needs a single die, as in d20 {word}; or write 2d20kh.")
    (group,) = pool.groups
    if group.explode and group.explode.style != "compound":
        raise DiceError(f"{quoted(word)} is unclear on an exploding die; did you mean 2d6!!kh?")
    better = Selection(keep=True, highest=word.startswith("adv"), count=1)
    groups = (group, group) if group.bonus else (replace(group, count=2),)
    return replace(pool, groups=groups, selections=(better,))
