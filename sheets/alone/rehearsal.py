"""Finds out which dice a button rolls, and with what bonus, by trying it and keeping nothing.

So no game has to describe its buttons, and a page needs none of its rules.
"""

from collections.abc import Callable
from itertools import count

from pydantic import BaseModel

from rulesets.engine import Refusal, Request, Roll, Seat
from rulesets.engine.rolls import Sides
from rulesets.engine.views import Snapshot
from sheets.alone.handed_dice import Hand, performed, rolls_in

MOST_DICE = 100  # in one roll
MOST_ROLLS = 20  # for one button
MOST_FACES_TRIED = 20


class Throw(BaseModel):
    """What a page needs in order to make one roll."""

    label: str
    sides: list[Sides]
    bonus: int = 0
    keep: int = 0  # so many of the highest or, below zero, of the lowest; 0 keeps all
    successes: list[int] | None = None  # if given, dice with these faces are counted, not added
    least: int | None = None
    adds_up: bool = True  # or else only the server can tell the total

    def total_of(self, roll: Roll) -> int:
        faces = sorted(die.face for die in roll.dice)
        kept = faces[-self.keep :] if self.keep >= 0 else faces[: -self.keep]
        if self.successes is None:
            return sum(kept) + self.bonus
        return sum(face in self.successes for face in kept) + self.bonus


def _high() -> Hand:
    """Unlike faces show which dice are kept. The highest is left out, as it may roll more dice."""
    thrown = count()
    return lambda faces: faces[max(0, len(faces) - 2 - next(thrown) % 3)]


def _all(face: int) -> Hand:
    return lambda faces: min(face, faces[-1])


class Rehearsal:
    """Buttons that differ only in their bonus share what was learnt of their dice."""

    def __init__(self, snapshot: Snapshot, seat: Seat) -> None:
        self._snapshot, self._seat = snapshot, seat
        self._lowest: dict[object, tuple[int | None, bool]] = {}
        self._successes: dict[object, list[int]] = {}

    def throws(self, request: Request) -> list[Throw]:
        rolls = self._tried(request, _high())
        if len(rolls) > MOST_ROLLS or any(len(roll.dice) > MOST_DICE for roll in rolls):
            return []
        return [self._throw(request, at, roll) for at, roll in enumerate(rolls)]

    def _tried(self, request: Request, hand: Hand) -> list[Roll]:
        try:
            return rolls_in(performed(self._snapshot, self._seat, request, hand), self._seat)
        except Refusal:
            return []

    def _throw(self, request: Request, at: int, roll: Roll) -> Throw:
        throw = Throw(label=roll.label, sides=[die.sides for die in roll.dice], keep=_keep(roll))

        def showing(face: int) -> Roll | None:
            again = self._tried(request, _all(face))[at : at + 1]
            return again[0] if again and [d.sides for d in again[0].dice] == throw.sides else None

        shape = (request.action, roll.expression, *throw.sides, throw.keep)
        if any(die.success is not None for die in roll.dice):
            counting = (request.action, roll.expression, *sorted(set(throw.sides), key=str))
            if counting not in self._successes:
                self._successes[counting] = _successes(throw, showing)
            throw.successes = self._successes[counting]
        throw.bonus = roll.total - throw.total_of(roll)
        if (case := (*shape, min(throw.bonus, 0))) not in self._lowest:
            self._lowest[case] = _at_the_bottom(throw, showing(1))
        throw.least, throw.adds_up = self._lowest[case]
        return throw


def _keep(roll: Roll) -> int:
    kept = [die.face for die in roll.dice if die.kept]
    dropped = [die.face for die in roll.dice if not die.kept]
    if not (kept and dropped):
        return 0
    return len(kept) if min(kept) >= max(dropped) else -len(kept)


def _successes(throw: Throw, showing: Callable[[int], Roll | None]) -> list[int]:
    highest = max((sides for sides in throw.sides if sides != "F"), default=1)
    rolls = filter(None, map(showing, range(1, min(highest, MOST_FACES_TRIED) + 1)))
    return sorted({die.face for roll in rolls for die in roll.dice if die.success})


def _at_the_bottom(throw: Throw, lowest: Roll | None) -> tuple[int | None, bool]:
    """The least total, if the rules set one, and whether the dice and bonus explain the total."""
    if lowest is None or lowest.total == throw.total_of(lowest):
        return None, True
    is_floor = throw.bonus < 0 and throw.total_of(lowest) < lowest.total <= 1
    return (lowest.total, True) if is_floor else (None, False)
