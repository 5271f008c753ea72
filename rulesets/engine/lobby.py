"""What group microgames share: a start, a circle of players, and a tally across rematches."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from pydantic import BaseModel, Field

from rulesets.engine.actions import Reason
from rulesets.engine.fields import Model, Name
from rulesets.engine.game import Seat
from rulesets.engine.ruleset import Document
from rulesets.engine.views import AnyView


class Entrant(Model):
    """A seat as it was when the game began. Whoever comes later waits for the rematch."""

    id: str
    name: Name

    def seat_renamed(self, seat: Seat) -> None:
        if seat.id == self.id:
            self.name = seat.name


E = TypeVar("E", bound=Entrant)


class Score(Model):
    name: Name
    wins: int = Field(0, ge=0)
    games: int = Field(0, ge=0)


class Tally(Model):
    games: int = Field(0, ge=0)
    scores: dict[str, Score] = Field(default_factory=dict)  # by seat

    def record(self, entrants: Iterable[Entrant], winners: Collection[str]) -> None:
        self.games += 1
        for entrant in entrants:
            score = self.scores.setdefault(entrant.id, Score(name=entrant.name))
            score.name = entrant.name
            score.games += 1
            score.wins += entrant.id in winners

    def seat_renamed(self, seat: Seat) -> None:
        if seat.id in self.scores:
            self.scores[seat.id].name = seat.name


def follow_rename(part: object, seat: Seat) -> None:
    """Call `seat_renamed` on every model in a game's state that keeps a copy of a seat's name."""
    if isinstance(part, BaseModel):
        if renamed := getattr(part, "seat_renamed", None):
            renamed(seat)
        part = dict(part)
    if isinstance(part, dict):
        part = list(part.values())
    if isinstance(part, list | tuple):
        for inner in part:
            follow_rename(inner, seat)


def clockwise(circle: Sequence[E], first: str) -> list[E]:
    at = [one.id for one in circle].index(first)
    return [*circle[at:], *circle[:at]]


def after(circle: Sequence[E], entrant: str) -> list[E]:
    """Everyone else, clockwise."""
    return clockwise(circle, entrant)[1:]


def names(entrants: Iterable[Entrant]) -> str:
    *most, last = [one.name for one in entrants]
    return f"{', '.join(most)} and {last}" if most else last


def why_not_start(view: AnyView, actor: None = None) -> Reason:
    if view.ruleset.running and view.ruleset.running(view):
        return "This game is still being played."
    fewest, most = view.ruleset.players
    present = sum(seat.role == "player" for seat in view.seats.values())
    takes = f"{view.ruleset.name} takes {fewest} to {most} players."
    if present < fewest:
        return f"{takes} Invite {fewest - present} more, or add a bot."
    return f"{takes} There are {present} at the table." if present > most else None


def lobby_context(view: AnyView, tally: Tally) -> Document:
    """For the screen that stands before a game and between two."""
    players = [seat for seat in view.seats.values() if seat.role == "player"]
    ranked = sorted(tally.scores.values(), key=lambda score: (-score.wins, score.games))
    return {
        "host": view.seat.host,
        "host_name": next((seat.name for seat in players if seat.host), ""),
        "why_not": why_not_start(view) or "",
        "games": tally.games,
        "scores": [score.model_dump() for score in ranked],
    }
