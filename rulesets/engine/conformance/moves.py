"""A move that can be made again, in the same game or in one like it, with the same luck."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

from pydantic_core import from_json

from rulesets.engine.dice import Dice
from rulesets.engine.documents import Image, load_game
from rulesets.engine.events import seen_by
from rulesets.engine.game import Request, Seat
from rulesets.engine.perform import Outcome, perform
from rulesets.engine.ruleset import Document
from rulesets.engine.views import Snapshot

T = TypeVar("T")


class Nudged(Dice):
    """Seeded, but one draw is off by one. In a shuffle, that swaps two cards and no others."""

    def __init__(self, seed: int, nudge: int | None) -> None:
        super().__init__(seed)
        self._nudges = (int(at == nudge) for at in count())

    def below(self, limit: int) -> int:
        return (super().below(limit) + next(self._nudges)) % limit


class Luck(Nudged):
    """Thrown dice, shuffles and ids each have a stream, so that one can vary alone."""

    def __init__(self, seed: int, *, throw: int | None = None, draw: int | None = None) -> None:
        super().__init__(3 * seed, draw)
        self._seed = seed
        self._throws = Nudged(3 * seed + 1, throw)
        self.restart_ids()

    def restart_ids(self) -> None:
        self._ids = Dice(3 * self._seed + 2)

    def choice(self, options: Sequence[T]) -> T:
        return self._throws.choice(options)  # a rule's own `chance` calls only `below`

    def new_id(self) -> str:
        return self._ids.new_id()


@dataclass(frozen=True)
class Move:
    seat: str
    request: Request
    seed: int

    def make(self, before: Snapshot, luck: Luck | None = None) -> Outcome:
        request = self.request.model_copy(deep=True)
        return perform(before, before.game.seats[self.seat], request, luck or Luck(self.seed))

    def __str__(self) -> str:
        return f"{self.seat} sends {self.request.model_dump_json(exclude_defaults=True):.300}"


def restored(
    like: Snapshot, image: Image | None = None, seats: Iterable[Seat] | None = None
) -> Snapshot:
    """A game of its own, loaded from an image."""
    game = like.game
    seated = seats or game.seats.values()
    return Snapshot(like.ruleset, load_game(like.ruleset, image or like.image, seated))


def documents(image: Image) -> Document:
    return {key: from_json(text) for key, text in image.items()}


def record(outcome: Outcome) -> Document:
    """All that a move did."""
    events = [event.model_dump(mode="json") for event in outcome.events]
    return {"events": events, "game": documents(outcome.snapshot.image)}


def told(outcome: Outcome, seat: Seat) -> list[dict[str, Any]]:
    return [event.told() for event in seen_by(seat, outcome.events)]
