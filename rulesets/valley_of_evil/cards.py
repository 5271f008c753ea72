"""Ordinary playing cards, each written as rank and suit: "QH", "10S"."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, BeforeValidator

Suit: TypeAlias = Literal["hearts", "diamonds", "clubs", "spades"]
OpenSuit: TypeAlias = Literal["hearts", "diamonds", "clubs"]
Card: TypeAlias = str

OPEN_SUITS: tuple[OpenSuit, ...] = ("hearts", "diamonds", "clubs")
SUITS: tuple[Suit, ...] = (*OPEN_SUITS, "spades")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
MEANINGS = {"hearts": "Piety", "diamonds": "Valor", "clubs": "Wisdom", "spades": "Corruption"}
HAND = 5

_SUIT_OF = {rank + suit[0].upper(): suit for suit in SUITS for rank in RANKS}
_COURT = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
PACK: tuple[Card, ...] = tuple(_SUIT_OF)
_PLACE = {card: place for place, card in enumerate(PACK)}


def suit_of(card: Card) -> Suit:
    return _SUIT_OF[card]


def rank_of(card: Card) -> str:
    return card[:-1]


def is_spade(card: Card) -> bool:
    return _SUIT_OF[card] == "spades"


def of_suit(cards: Iterable[Card], suit: Suit) -> list[Card]:
    return [card for card in cards if _SUIT_OF[card] == suit]


def in_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=_PLACE.__getitem__)


def name_of(card: Card) -> str:
    return f"{_COURT.get(rank_of(card), rank_of(card))} of {suit_of(card).title()}"


def face(card: Card) -> dict[str, Any]:
    """What a template needs to draw the card."""
    suit = suit_of(card)
    return {
        "code": card,
        "rank": rank_of(card),
        "suit": suit[:-1],
        "name": name_of(card),
        "meaning": MEANINGS[suit],
    }


def listed(cards: Iterable[Card]) -> str:
    return ", ".join(name_of(card) for card in in_order(cards))


def one_of(suit: Suit) -> str:
    return f"a {suit.title()[:-1]}"


def spendable(hand: Sequence[Card], suit: OpenSuit | None = None) -> list[Card]:
    """The cards that may leave a hand, as that suit or as any. Spades come last."""
    spades = of_suit(hand, "spades")
    plain = of_suit(hand, suit) if suit else [card for card in hand if not is_spade(card)]
    return in_order(plain + spades if len(spades) > 1 else plain)


_TYPED = {form.casefold(): card for card in PACK for form in (card, name_of(card))}


def _as_card(text: str) -> Card:
    if (card := _TYPED.get(text.strip().casefold())) is None:
        raise ValueError("name a card by its rank and suit, such as QH or 10C")
    return card


def _as_suit(value: Any) -> Any:
    return value.strip().lower().removesuffix("s") + "s" if isinstance(value, str) else value


TypedCard = Annotated[str, AfterValidator(_as_card)]
TypedSuit = Annotated[OpenSuit, BeforeValidator(_as_suit)]
