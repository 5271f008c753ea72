"""Runs a request with faces that were decided beforehand."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias, TypeVar

from rulesets.engine import Dice, Request, Roll, Seat
from rulesets.engine.events import seen_by
from rulesets.engine.perform import Outcome, perform
from rulesets.engine.views import Snapshot

T = TypeVar("T")
Hand: TypeAlias = Callable[[range], int | None]
"""Given a die's faces, the one that it shows, or None to leave it to chance."""


class _HandedDice(Dice):
    def __init__(self, hand: Hand) -> None:
        super().__init__()
        self._hand = hand

    def choice(self, options: Sequence[T]) -> T:
        face = self._hand(options) if isinstance(options, range) else None
        return super().choice(options) if face is None else options[options.index(face)]


def performed(before: Snapshot, seat: Seat, request: Request, hand: Hand) -> Outcome:
    """Nobody is asked for real dice, since these have been rolled already."""
    if not seat.real_dice:
        return perform(before, seat, request, _HandedDice(hand))
    seats, seat = before.game.seats, replace(seat, real_dice=False)
    game = before.game.model_copy(update={"seats": {**seats, seat.id: seat}})
    outcome = perform(
        Snapshot(before.ruleset, game, before.image), seat, request, _HandedDice(hand)
    )
    outcome.snapshot.game.seats = seats
    return outcome


def rolls_in(outcome: Outcome, seat: Seat) -> list[Roll]:
    return [roll for event in seen_by(seat, outcome.events) for roll in event.rolls if roll.dice]
