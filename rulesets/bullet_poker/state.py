"""The stored facts of a table of Bullet Poker."""

from typing import Literal, TypeAlias

from pydantic import Field

from rulesets.engine import Model
from rulesets.engine.lobby import Entrant, Tally, clockwise

SIDES = 6
Call: TypeAlias = Literal["stand", "fold"]
Phase: TypeAlias = Literal["lobby", "calling", "showdown", "over"]


class Options(Model):
    long_game: bool = False

    @property
    def stake(self) -> int:
        return 2 if self.long_game else 1

    @property
    def goal(self) -> int:
        return 5 if self.long_game else 3


class Player(Entrant):
    bullets: int = Field(ge=0, le=5)
    die: int | None = Field(None, ge=1, le=SIDES)  # None for a player who sits this round out
    call: Call | None = None


class Shown(Entrant):
    """The die of a player who stood."""

    die: int = Field(ge=1, le=SIDES)
    won: bool


class State(Model):
    phase: Phase = "lobby"
    players: list[Player] = Field(default_factory=list)  # clockwise
    round: int = 0
    dealer: str = ""
    showdown: list[Shown] = Field(default_factory=list)  # of the latest round that was finished
    winners: list[str] = Field(default_factory=list)
    tally: Tally = Field(default_factory=Tally)

    @property
    def still_in(self) -> list[Player]:
        """From the dealer, clockwise."""
        return [one for one in clockwise(self.players, self.dealer) if one.bullets]

    @property
    def active(self) -> Player | None:
        """Who must call or, after a showdown, deal."""
        if self.phase == "calling":
            return next((one for one in self.still_in if one.call is None), None)
        return self.still_in[0] if self.phase == "showdown" else None
