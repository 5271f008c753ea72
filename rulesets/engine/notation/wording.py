"""An expression written back: in one standard spelling, and in words."""

from collections.abc import Callable

from rulesets.engine.notation.tree import (
    D66,
    DIVISIONS,
    Condition,
    Group,
    Negative,
    Node,
    Operation,
    Operator,
    Pool,
)

EXPLOSION_SIGNS = {"plain": "!", "once": "xo", "compound": "!!", "penetrate": "!p"}
EXPLOSION_WORDS = {
    "plain": "throw an extra die for each {}",
    "once": "throw an extra die for each {} among the first dice",
    "compound": "add another throw to the same die on each {}",
    "penetrate": "throw an extra die, worth 1 less, for each {}",
}
CONDITION_WORDS = {
    "=": "{}",
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "face above {}",
    "<": "face below {}",
}
VERBS = {"+": "add", "-": "subtract", "*": "multiply by"}
ROUNDING_WORDS = {"floor": "down", "ceil": "up", "round": "to the nearest"}
TYPED_SIGNS = {"+": "+", "-": "-", "*": "*", "/": "/", "negative": "-"}
SHOWN_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " / ", "negative": "−"}


def written(node: Node, show: Callable[[Pool, bool], str], signs: dict[str, str]) -> str:
    """Lays out the arithmetic. `show` writes a pool, and is told if a sum needs brackets."""

    def write(node: Node, tight: bool = False, leading: bool = True) -> str:
        if isinstance(node, Pool):
            return show(node, tight)
        if isinstance(node, int) and node >= 0:
            return str(node)
        if isinstance(node, int | Negative):
            size = -node if isinstance(node, int) else node.operand
            text = signs["negative"] + write(size, True, False)
            return text if leading else f"({text})"
        operator, left, right = _without_double_sign(node)
        if operator in DIVISIONS:
            return f"{operator}({write(left, True)}{signs['/']}{right})"
        product = operator == "*"
        bracketed = tight and not (product and leading)
        # Only a sum needs brackets after a minus; a product binds tighter anyway.
        guarded = product or (operator == "-" and getattr(right, "operator", "") != "*")
        text = write(left, product) + signs[operator] + write(right, guarded, False)
        return f"({text})" if bracketed else text

    return write(node)


def _without_double_sign(node: Operation) -> tuple[Operator, Node, Node]:
    if node.operator in ("+", "-") and isinstance(node.right, int) and node.right < 0:
        return "-" if node.operator == "+" else "+", node.left, -node.right
    return node.operator, node.left, node.right


def spelled(tree: Node) -> str:
    return written(tree, lambda pool, _: _spell_pool(pool), TYPED_SIGNS)


def _spell_pool(pool: Pool) -> str:
    text = _spell_members(pool)
    for selection in pool.selections:
        text += f"{'k' if selection.keep else 'd'}{'h' if selection.highest else 'l'}"
        text += str(selection.count)
    if pool.success:
        text += f"cs{pool.success.sign}{pool.success.number}"
    if pool.failure:
        text += f"df{_spell_condition(pool.failure)}"
    return text + (pool.sort or "")


def _spell_members(pool: Pool) -> str:
    members = [*map(_spell_group, pool.groups), *map(spelled, pool.subtotals + pool.numbers)]
    plain = [not group.bonus for group in pool.groups] + [False] * len(pool.numbers)
    if plain == [True] and not pool.subtotals and not pool.counts_one_die:
        return members[0]
    if all(group.is_one_value for group in pool.groups):
        return "{" + ",".join(members) + "}"
    terms = [text if bare else f"{{{text}}}" for text, bare in zip(members, plain, strict=True)]
    return "{" + "+".join(terms) + "}"


def _spell_group(group: Group) -> str:
    text = _dice(group)
    if group.reroll:
        text += ("ro" if group.reroll.once else "rr") + _spell_condition(group.reroll.when)
    if group.explode:
        text += EXPLOSION_SIGNS[group.explode.style]
        if group.explode.when != Condition("=", group.faces[-1]):
            text += _spell_condition(group.explode.when)
    if group.least is not None:
        text += f"min{group.least}"
    if group.most is not None:
        text += f"max{group.most}"
    return text + (f"{group.bonus:+}" if group.bonus else "")


def _dice(group: Group) -> str:
    return f"{'' if group.count == 1 else group.count}d{group.sides}"


def _spell_condition(condition: Condition) -> str:
    """Never a bare < or >, which Roll20 and the others read differently."""
    sign, number = condition.sign, condition.number
    if sign in ("<", ">"):
        return f"{sign}={number + (1 if sign == '>' else -1)}"
    return str(number) if sign == "=" and number >= 0 else f"{sign}{number}"


def in_words(tree: Node) -> str:
    steps = _steps(tree)
    if len(steps) == 1 or (len(steps) == 2 and " and " not in " ".join(steps)):
        sentence = _listed(steps)
    else:
        sentence = f"{', '.join(steps[:-1])}, then {steps[-1]}"
    return f"{sentence[0].upper()}{sentence[1:]}."


def _listed(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}"


def _steps(node: Node) -> list[str]:
    if isinstance(node, int):
        return [f"take {node}"]
    if isinstance(node, Pool):
        return _pool_steps(node)
    if isinstance(node, Negative):
        return [*_steps(node.operand), "change the sign"]
    operator, left, right = _without_double_sign(node)
    if operator in DIVISIONS:
        return [*_steps(left), f"divide by {right}, rounding {ROUNDING_WORDS[operator]}"]
    inner = _steps(right)
    operand = inner[0].partition(" ")[2] if len(inner) == 1 else f"({_listed(inner)})"
    return [*_steps(left), f"{VERBS[operator]} {operand}"]


def _pool_steps(pool: Pool) -> list[str]:
    members = [*map(_name_group, pool.groups), *map(spelled, pool.subtotals)]
    members += [f"a fixed {n}" for n in pool.numbers]
    together = "the separate totals of" if pool.subtotals else "a pool of"
    steps = [f"roll {members[0]}" if len(members) == 1 else f"roll {together} {_listed(members)}"]
    for group in pool.groups:
        which = f" on the {_dice(group)}" if len(members) > 1 else ""
        steps += [step + which for step in _group_steps(group)]
    for selection in pool.selections:
        verb = "keep" if selection.keep else "drop"
        end = "highest" if selection.highest else "lowest"
        steps.append(f"{verb} the {end}" + ("" if selection.count == 1 else f" {selection.count}"))
    if pool.success:
        steps.append(f"count a success for each {_faces(pool.success)}")
    if pool.failure:
        steps.append(f"take one away for each {_faces(pool.failure)}")
    if pool.sort:
        steps.append(f"list the {'highest' if pool.sort == 'sd' else 'lowest'} first")
    return steps


def _name_group(group: Group) -> str:
    notes: dict[object, str] = {D66: " (two d6 read as digits)", "F": " (each −1, 0 or +1)"}
    return _dice(group) + (f"{group.bonus:+}" if group.bonus else "") + notes.get(group.sides, "")


def _group_steps(group: Group) -> list[str]:
    steps = []
    if group.reroll:
        how_often = "once" if group.reroll.once else "until none is left"
        steps.append(f"reroll each {_faces(group.reroll.when)} {how_often}")
    if group.explode:
        step = EXPLOSION_WORDS[group.explode.style].format(_faces(group.explode.when))
        steps.append(step + (" (extra dice are not rerolled)" if group.reroll else ""))
    if group.least is not None:
        steps.append(f"count each die as at least {group.least}")
    if group.most is not None:
        steps.append(f"count each die as at most {group.most}")
    return steps


def _faces(condition: Condition) -> str:
    return CONDITION_WORDS[condition.sign].format(condition.number)
