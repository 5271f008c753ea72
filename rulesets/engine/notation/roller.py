"""Throws the dice of an expression and adds them up."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.engine.notation.errors import DiceError
from rulesets.engine.notation.limits import MAX_EXTRA_DICE
from rulesets.engine.notation.tree import D66, Group, Negative, Node, Pool, calculate
from rulesets.engine.rolls import Die, Draw, Sides


@dataclass(slots=True)
class Entry:
    """One value in a pool: a die, a d66, a compounded die, a subtotal or a number."""

    value: int
    dice: list[Die]


class Roller:
    """One roll in progress. Afterwards it holds the dice, and what each pool added up."""

    def __init__(self, draw: Draw) -> None:
        self._draw = draw
        self._extra_dice = 0
        self.dice: list[Die] = []
        self.addends: list[list[int]] = []

    def total(self, node: Node) -> int:
        if isinstance(node, int):
            return node
        if isinstance(node, Pool):
            addends = self._roll_pool(node)
            self.addends.append(addends)
            return sum(addends)
        if isinstance(node, Negative):
            return -self.total(node.operand)
        return calculate(node.operator, self.total(node.left), self.total(node.right))

    def _throw(self, handful: Sequence[Sides]) -> list[Die]:
        dice = self._draw(handful) if handful else []
        self.dice += dice
        return dice

    def _throw_extra(self, sides: Sides, count: int) -> list[Die]:
        self._extra_dice += count
        if self._extra_dice > MAX_EXTRA_DICE:
            raise DiceError(f"That roll had not ended after {MAX_EXTRA_DICE:,} extra dice.")
        return self._throw([sides] * count)

    def _roll_pool(self, pool: Pool) -> list[int]:
        handful: list[Sides] = []
        for group in pool.groups:
            handful += [6 if group.sides == D66 else group.sides] * group.thrown
        dice = self._throw(handful)
        entries: list[Entry] = []
        for group in pool.groups:
            entries += self._settle(group, dice[: group.thrown])
            dice = dice[group.thrown :]
        entries += map(self._subtotal, pool.subtotals)
        entries += [Entry(number, []) for number in pool.numbers]
        if pool.selections:
            entries = _select(pool, entries)
        if pool.sort:
            entries.sort(key=lambda entry: entry.value, reverse=pool.sort == "sd")
        if pool.success is None:
            return [entry.value for entry in entries]
        for entry in entries:
            # One mark for each success, also where several dice make one value.
            for die in entry.dice[:1]:
                die.success = pool.success.holds(entry.value)
        return [score for entry in entries if (score := pool.score(entry.value))]

    def _subtotal(self, node: Node) -> Entry:
        dice_before, pools_before = len(self.dice), len(self.addends)
        value = self.total(node)
        del self.addends[pools_before:]  # the arithmetic shows it as one number
        return Entry(value, [die for die in self.dice[dice_before:] if die.kept])

    def _settle(self, group: Group, dice: list[Die]) -> list[Entry]:
        if group.sides == D66:
            pairs = zip(dice[::2], dice[1::2], strict=True)
            return [Entry(group.worth(10 * a.face + b.face), [a, b]) for a, b in pairs]
        if group.reroll:
            dice = self._reroll(group, dice)
        entries = [Entry(group.worth(die.face), [die]) for die in dice]
        return self._explode(group, entries) if group.explode else entries

    def _reroll(self, group: Group, dice: list[Die]) -> list[Die]:
        assert group.reroll
        standing: list[Die] = []
        while dice:
            for die in dice:
                die.kept = not group.reroll.when.holds(die.face)
            standing += [die for die in dice if die.kept]
            dice = self._throw_extra(group.sides, sum(not die.kept for die in dice))
            if group.reroll.once:
                break
        return standing + dice

    def _explode(self, group: Group, entries: list[Entry]) -> list[Entry]:
        assert group.explode
        when, style = group.explode.when, group.explode.style
        live = entries
        while live := [entry for entry in live if when.holds(entry.dice[-1].face)]:
            extra = self._throw_extra(group.sides, len(live))
            if style == "compound":
                for entry, die in zip(live, extra, strict=True):
                    entry.value += die.face
                    entry.dice.append(die)
            else:
                live = [Entry(die.face - (style == "penetrate"), [die]) for die in extra]
                entries += live
            if style == "once":
                break
        return entries


def _select(pool: Pool, entries: list[Entry]) -> list[Entry]:
    ranked = sorted(range(len(entries)), key=lambda place: entries[place].value)
    span = pool.kept_span(len(entries))
    for place in ranked[: span.start] + ranked[span.stop :]:
        for die in entries[place].dice:
            die.kept = False
    return [entries[place] for place in sorted(ranked[span.start : span.stop])]
