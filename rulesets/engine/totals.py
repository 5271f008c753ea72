"""A total that is called out in place of the faces.

Rules want faces, so they get stand-ins that make the total. No log shows those.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from rulesets.engine.notation import DiceError, Expression, parse
from rulesets.engine.notation.tree import D66, groups_in
from rulesets.engine.refusals import Malformed
from rulesets.engine.rolls import Die, Sides, faces_of

MOST_DICE = 40  # in a roll that takes a total
MOST_FACES = 600  # of all its dice together


class Unsettled(Malformed):
    """What was typed does not settle the roll, which goes on waiting."""


class Tally(NamedTuple):
    """How a handful's faces make its total. With none of the first three, they are added."""

    expression: str = ""
    highest: bool = False  # only the highest face counts
    success: int = 0  # the faces that reach this are counted
    plus: int = 0
    naturals: bool = True  # a d20's 1 or 20 may mean more than its number

    def total(self, sides: Sequence[Sides], faces: Sequence[int]) -> int:
        if self.expression:
            return self._rolled(sides, faces)[0] + self.plus
        if self.success:
            return sum(face >= self.success for face in faces) + self.plus
        return (max(faces) if self.highest else sum(faces)) + self.plus

    def span(self, sides: Sequence[Sides]) -> tuple[int, int]:
        rising = self._rising(sides)
        return self.total(sides, [r[0] for r in rising]), self.total(sides, [r[-1] for r in rising])

    def ways(self, sides: Sequence[Sides], total: int, field: str) -> list[list[int]]:
        """Faces that make the total, as unlike as can be: level, and piled up at either end."""
        found: list[list[int]] = []
        for walk in self._walks(sides):
            making = [faces for faces in walk if self.total(sides, faces) == total]
            found += [faces for faces in making[:1] + making[-1:] if faces not in found]
        if not found:
            least, most = self.span(sides)
            gives = f"{least} to {most}{' successes' if self.success else ''}"
            bonus = f" with its bonus of {self.plus:+d}" if self.plus else ""
            roll = "The damage" if field == "damage" else "This roll"
            raise Unsettled(
                f"{roll} gives {gives}{bonus}, and cannot make {total}. "
                "Ask again, or ask what the dice show.",
                field=field,
            )
        return found

    def doubtful_natural(self, sides: Sequence[Sides], faces: Sequence[int]) -> int | None:
        """A bonus on paper may be out by one, which must not make a critical hit or a fumble."""
        if not (self.naturals and self.expression):
            return None
        kept = [die for die in self._rolled(sides, faces)[1] if die.kept and die.sides == 20]
        if len(kept) != 1 or kept[0].face == self.total(sides, faces):
            return None
        return kept[0].face if kept[0].face in (1, 20) else None

    def _rolled(self, sides: Sequence[Sides], faces: Sequence[int]) -> tuple[int, list[Die]]:
        dice = (Die(sides=one, face=face) for one, face in zip(sides, faces, strict=True))
        roll = parse(self.expression).roll(lambda handful: list(islice(dice, len(handful))))
        return roll.total, roll.dice

    def _rising(self, sides: Sequence[Sides]) -> list[range]:
        """Each die's faces, in the order that raises the total. A die may be taken away."""
        ranges = [faces_of(one) for one in sides]
        low = [one[0] for one in ranges]
        usual = self.total(sides, low)
        return [
            one[::-1] if self.total(sides, [*low[:at], one[-1], *low[at + 1 :]]) < usual else one
            for at, one in enumerate(ranges)
        ]

    def _walks(self, sides: Sequence[Sides]) -> Iterator[list[list[int]]]:
        """From the lowest total to the highest, turning one die at a time."""
        rising = self._rising(sides)
        steps = [(at, step) for at, one in enumerate(rising) for step in range(1, len(one))]
        level = sorted(steps, key=lambda one: one[1])
        for order in (level, steps, sorted(steps, key=lambda one: -one[0])):
            walk = [[one[0] for one in rising]]
            for at, step in order:
                walk.append([*walk[-1][:at], rising[at][step], *walk[-1][at + 1 :]])
            yield walk


def fixed_handful(expression: Expression) -> list[Sides]:
    """All the dice of a roll, or none if their faces decide how many there are."""
    groups = list(groups_in(expression.tree))
    if any(one.reroll or one.explode for one in groups):
        return []
    return [6 if one.sides == D66 else one.sides for one in groups for _ in range(one.thrown)]


def described(tally: Tally | None, sides: Sequence[Sides]) -> dict[str, Any] | None:
    """What a prompt says of the total that it takes, if it takes one."""
    if tally is None or len(sides) > MOST_DICE:
        return None
    if sum(len(faces_of(one)) for one in sides) > MOST_FACES:
        return None
    try:
        least, most = tally.span(sides)
    except DiceError:
        return None
    return {"least": least, "most": most, "plus": tally.plus, "successes": bool(tally.success)}


def is_damage(label: str) -> bool:
    return "damage" in label.casefold()


def without_stand_ins(value: Any) -> Any:
    """Of plain data, in which a game may keep a roll."""
    if isinstance(value, dict):
        return {key: without_stand_ins(item) for key, item in value.items()}
    if isinstance(value, list):
        real = (one for one in value if not (isinstance(one, dict) and one.get("stand_in")))
        return [without_stand_ins(one) for one in real]
    return value
