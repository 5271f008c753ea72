"""A seat knows its own die, every call, and the dice of those who stood once all have called."""

from typing import TypeAlias

from rulesets import engine
from rulesets.bullet_poker.state import SIDES, Call, Options, Phase, Shown, State
from rulesets.engine import Dice, Model, Nothing, Seat
from rulesets.engine.lobby import Entrant, Tally


class SeenPlayer(Entrant):
    bullets: int
    call: Call | None


class Seen(Model):
    phase: Phase
    round: int
    dealer: str
    active: str | None
    players: list[SeenPlayer]
    die: int | None
    showdown: list[Shown]
    winners: list[str]
    tally: Tally

    def player(self, seat_id: str | None) -> SeenPlayer | None:
        return next((one for one in self.players if one.id == seat_id), None)


Game: TypeAlias = engine.Game[Nothing, State, Options]
Play: TypeAlias = engine.Play[Nothing, State, Options]
View: TypeAlias = engine.View[Nothing, Nothing, Seen, Options]


def view(game: Game, seat: Seat) -> Seen:
    state, active = game.state, game.state.active
    return Seen(
        phase=state.phase,
        round=state.round,
        dealer=state.dealer,
        active=active.id if active else None,
        players=[
            SeenPlayer(id=one.id, name=one.name, bullets=one.bullets, call=one.call)
            for one in state.players
        ],
        die=next((one.die for one in state.players if one.id == seat.id), None),
        showdown=state.showdown,
        winners=state.winners,
        tally=state.tally,
    )


def running(view: View) -> bool:
    return view.state.phase in ("calling", "showdown")


def dealt_in(view: View) -> bool:
    return view.state.player(view.seat.id) is not None


def redraw(game: Game, seat: Seat, dice: Dice) -> None:
    for player in game.state.players:
        shown = game.state.phase != "calling" and player.call == "stand"
        if player.die and player.id != seat.id and not shown:
            player.die = dice.d(SIDES)
