"""The stored facts of a game in the Valley. A side is never stored: it is read from the hand."""

from typing import Literal, Self, TypeAlias

from pydantic import Field, model_validator

from rulesets import engine
from rulesets.engine import Model, Nothing
from rulesets.engine.lobby import Entrant, Tally
from rulesets.valley_of_evil.cards import PACK, Card, OpenSuit, is_spade

Side: TypeAlias = Literal["good", "evil"]
# "acting": the player has drawn. "waiting": somebody has been asked. "ending": a Strike may come.
Phase: TypeAlias = Literal["lobby", "acting", "waiting", "ending", "over"]
_SORTED_PACK = sorted(PACK)


class Record(Model):
    """What the whole table has watched a player do."""

    acted: int = 0
    avoided: int = 0
    struck: bool = False
    attacked: list[str] = Field(default_factory=list)  # whom
    accepted_from: list[str] = Field(default_factory=list)


class Sighting(Model):
    turn: int
    cards: list[Card]


class Notes(Model):
    """What one player alone has found out."""

    evil: list[str] = Field(default_factory=list)  # proven, and nobody turns back
    tests: dict[str, Sighting] = Field(default_factory=dict)  # the latest of each player


class Player(Entrant):
    hand: list[Card]
    drawn: Card | None = None  # apart from the hand until it is kept, so it corrupts nobody
    last_hand: list[Card] | None = None  # a copy of what an eliminated player held
    record: Record = Field(default_factory=Record)
    notes: Notes = Field(default_factory=Notes)

    @property
    def alive(self) -> bool:
        return self.last_hand is None

    @property
    def side(self) -> Side:
        return "evil" if any(map(is_spade, self.last_hand or self.hand)) else "good"


class Accusation(Model):
    suspect: str
    card: Card  # the Club that lies before them, or a Spade played as one


class Offer(Model):
    """A Pass under way."""

    to: str
    suit: OpenSuit  # as declared
    card: Card
    accepted: bool = False  # the card is then in their hand, and they owe a different one


class Quest(Model):
    """A Quest's cards as they were shown."""

    turn: int
    cards: list[Card]
    party: int


class Ending(Model):
    winner: Side | None  # None for a draw
    reason: str


class State(Model):
    phase: Phase = "lobby"
    players: list[Player] = Field(default_factory=list)  # clockwise
    deck: list[Card] = Field(default_factory=list)  # the top card is last
    discards: list[Card] = Field(default_factory=list)
    turn: int = 0
    active: str = ""
    passed: bool = False  # this is the turn that follows a Pass
    striking: bool = False
    accusation: Accusation | None = None
    offer: Offer | None = None
    pledges: dict[str, Card | None] = Field(default_factory=dict)  # to the Quest under way
    last_quest: Quest | None = None
    for_draw: list[str] = Field(default_factory=list)
    # Each is a turn, a text and whether it is a twist. Hundreds of models would slow every move.
    story: list[tuple[int, str, bool]] = Field(default_factory=list)
    ending: Ending | None = None
    tally: Tally = Field(default_factory=Tally)

    @model_validator(mode="after")
    def _has_the_whole_pack(self) -> Self:
        if self.players and sorted(self.all_cards()) != _SORTED_PACK:
            raise ValueError("the game should hold each of the 52 cards once")
        return self

    def all_cards(self) -> list[Card]:
        loose = [*self.pledges.values(), *(one.drawn for one in self.players)]
        if self.accusation:
            loose.append(self.accusation.card)
        if self.offer and not self.offer.accepted:
            loose.append(self.offer.card)
        held = [card for one in self.players for card in one.hand]
        return [*self.deck, *self.discards, *held, *filter(None, loose)]

    def player(self, seat_id: str | None) -> Player:
        return next(one for one in self.players if one.id == seat_id)

    @property
    def living(self) -> list[Player]:
        return [one for one in self.players if one.alive]

    @property
    def mover(self) -> Player:
        return self.player(self.active)

    @property
    def suspect(self) -> Player:
        assert self.accusation is not None
        return self.player(self.accusation.suspect)


Game: TypeAlias = engine.Game[Nothing, State, Nothing]
Play: TypeAlias = engine.Play[Nothing, State, Nothing]
