"""What one seat knows. Not even the size of a hand is in it: in a Quest, that tells a side."""

from typing import TypeAlias

from rulesets import engine
from rulesets.engine import Model, Nothing, Seat
from rulesets.engine.lobby import Entrant, Tally
from rulesets.valley_of_evil.cards import Card, OpenSuit, in_order
from rulesets.valley_of_evil.state import (
    Ending,
    Game,
    Notes,
    Phase,
    Player,
    Quest,
    Record,
    Side,
    State,
)


class SeenPlayer(Entrant):
    alive: bool
    record: Record


class Me(Model):
    side: Side
    alive: bool
    hand: list[Card]  # with the card just drawn or received
    drawn: Card | None
    received: Card | None
    pledged: Card | None
    notes: Notes


class SeenOffer(Model):
    to: str
    suit: OpenSuit
    accepted: bool


class Unmasked(Entrant):
    side: Side
    hand: list[Card]
    won: bool


class Deed(Model):
    """A line of the true story."""

    turn: int
    text: str
    twist: bool = False  # the table was deceived, or the game turned on it


class Truth(Ending):
    players: list[Unmasked]
    story: list[Deed]


class Seen(Model):
    phase: Phase
    turn: int
    active: str | None
    passed: bool
    striking: bool
    players: list[SeenPlayer]
    suspect: str | None
    offer: SeenOffer | None
    asked: dict[str, str]  # the kind of prompt that each seat has yet to answer
    deck: int
    discards: int
    last_quest: Quest | None
    for_draw: list[str]
    me: Me | None  # None for whoever only watches
    ending: Truth | None
    tally: Tally

    def player(self, seat_id: str | None) -> SeenPlayer:
        return next(one for one in self.players if one.id == seat_id)


View: TypeAlias = engine.View[Nothing, Nothing, Seen, Nothing]


def view(game: Game, seat: Seat) -> Seen:
    state, offer = game.state, game.state.offer
    return Seen(
        phase=state.phase,
        turn=state.turn,
        active=state.active or None,
        passed=state.passed,
        striking=state.striking,
        players=[
            SeenPlayer(id=one.id, name=one.name, alive=one.alive, record=one.record)
            for one in state.players
        ],
        suspect=state.accusation.suspect if state.accusation else None,
        offer=SeenOffer(to=offer.to, suit=offer.suit, accepted=offer.accepted) if offer else None,
        asked={prompt.seat: prompt.kind for prompt in game.prompts if prompt.seat},
        deck=len(state.deck),
        discards=len(state.discards),
        last_quest=state.last_quest,
        for_draw=state.for_draw,
        me=next((_me(state, one) for one in state.players if one.id == seat.id), None),
        ending=_truth(state, state.ending) if state.ending else None,
        tally=state.tally,
    )


def _me(state: State, player: Player) -> Me:
    offer = state.offer
    return Me(
        side=player.side,
        alive=player.alive,
        hand=in_order([*player.hand, player.drawn] if player.drawn else player.hand),
        drawn=player.drawn,
        received=offer.card if offer and offer.accepted and offer.to == player.id else None,
        pledged=state.pledges.get(player.id),
        notes=player.notes,
    )


def _truth(state: State, ending: Ending) -> Truth:
    players = [
        Unmasked(
            id=one.id,
            name=one.name,
            side=one.side,
            hand=in_order(one.last_hand or one.hand),
            won=one.side == ending.winner,
        )
        for one in state.players
    ]
    story = [Deed(turn=turn, text=text, twist=twist) for turn, text, twist in state.story]
    return Truth(winner=ending.winner, reason=ending.reason, players=players, story=story)


def running(view: View) -> bool:
    return view.state.phase not in ("lobby", "over")


def dealt_in(view: View) -> bool:
    return view.state.me is not None


def me_in(view: View) -> Me:
    """For a seat that is known to be playing, such as one that has been asked something."""
    assert view.state.me is not None
    return view.state.me


def other_living(view: View) -> list[SeenPlayer]:
    return [one for one in view.state.players if one.alive and one.id != view.seat.id]
