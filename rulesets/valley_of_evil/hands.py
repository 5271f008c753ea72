"""Drawing, and choosing a card to give up."""

from collections.abc import Iterable, Sequence

from pydantic import Field

from rulesets.engine import Choice, Model, Refusal
from rulesets.valley_of_evil.cards import (
    Card,
    OpenSuit,
    TypedCard,
    is_spade,
    name_of,
    one_of,
    spendable,
)
from rulesets.valley_of_evil.state import Play, Player

LAST_SPADE = "Your last Spade cannot leave your hand."


class WithCard(Model):
    card: TypedCard | None = Field(
        None, description="Such as QH or 10C. Left out: the first card that will do."
    )


def card_choices(cards: Iterable[Card]) -> dict[str, list[Choice]]:
    return {"card": [Choice(card, name_of(card)) for card in cards]}


def draw(play: Play) -> Card:
    state = play.game.state
    if not state.deck:
        state.deck, state.discards = play.chance.shuffled(state.discards), []
        play.say("shuffle", "The discards are shuffled into a new deck.", tone="quiet")
    return state.deck.pop()


def keep_drawn(player: Player) -> None:
    if player.drawn:
        player.hand.append(player.drawn)
        player.drawn = None


def discard_drawn(play: Play, player: Player) -> Card:
    card, player.drawn = player.drawn, None
    assert card is not None
    play.game.state.discards.append(card)
    return card


def pick(player: Player, card: Card | None, allowed: Sequence[Card], otherwise: str) -> Card:
    """The card named, or else the first that is allowed."""
    if card is not None and card not in player.hand:
        raise Refusal(f"You do not hold the {name_of(card)}.", field="card")
    if not allowed or (card is not None and card not in allowed):
        raise Refusal(otherwise, field="card")
    return card or allowed[0]


def take(player: Player, card: Card | None, suit: OpenSuit | None = None) -> Card:
    """Take a card from the hand, to be used as that suit or as any."""
    named_a_spade = card is not None and is_spade(card)
    otherwise = LAST_SPADE if named_a_spade or not suit else f"That takes {one_of(suit)}."
    card = pick(player, card, spendable(player.hand, suit), otherwise)
    player.hand.remove(card)
    return card


def spend(play: Play, player: Player, card: Card | None, suit: OpenSuit | None = None) -> Card:
    card = take(player, card, suit)
    play.game.state.discards.append(card)
    return card


def played_as(card: Card, suit: OpenSuit) -> str:
    """For the true story."""
    return f"the {name_of(card)}" + (f", played as {one_of(suit)}" if is_spade(card) else "")
