"""Changes to the cards of one's own deck, which may be open in several tabs."""

import hashlib
import re
import unicodedata

from django.utils.translation import gettext as _

from rulesets.engine import Malformed, Refusal
from rulesets.engine.cards import Card
from sheets.decks.services.decks import changing_cards

SORT_FIELDS = ("title", "group", "kind")


def fingerprint(card: Card) -> str:
    """What an editor sends back to say which card it was showing."""
    return hashlib.sha256(card.model_dump_json().encode()).hexdigest()[:16]


def save_card(
    user_id: int, deck_id: str, card: Card, place: int, seen: str, *, copy: bool = False
) -> tuple[int, bool]:
    """Replaces the card that was `seen`, or adds one. Gives its place, and whether it clashed.

    If the card has changed since it was seen, both versions are kept.
    """
    with changing_cards(user_id, deck_id) as cards:
        found = None if copy else _find(cards, place, seen)
        if found is None and not copy and card in cards:  # the same request, sent twice
            return cards.index(card), False
        if found is None:
            place = min(place + 1, len(cards))
            cards.insert(place, card)
        else:
            place, cards[found] = found, card
        return place, bool(seen) and not copy and found is None


def delete_card(user_id: int, deck_id: str, place: int, seen: str) -> int:
    """Gives the place that the card had."""
    with changing_cards(user_id, deck_id) as cards:
        found = _unchanged(cards, place, seen)
        del cards[found]
        return found


def move_card(user_id: int, deck_id: str, place: int, seen: str, to: int) -> int:
    """Gives its new place. One past either end of the deck is that end."""
    with changing_cards(user_id, deck_id) as cards:
        card = cards.pop(_unchanged(cards, place, seen))
        to = min(max(to, 0), len(cards))
        cards.insert(to, card)
        return to


def sort_cards(user_id: int, deck_id: str, by: str) -> None:
    if by not in SORT_FIELDS:
        raise Malformed(_("Cards can be sorted by title, group or kind."), field="by")
    with changing_cards(user_id, deck_id) as cards:
        cards.sort(key=lambda card: (_sort_key(getattr(card, by)), _sort_key(card.title)))


def _sort_key(text: str) -> str:
    """As in a dictionary: “Épée” stands among the E’s, and “Level 2” before “Level 10”."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(one for one in letters if not unicodedata.combining(one))
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(9), plain)


def _unchanged(cards: list[Card], place: int, seen: str) -> int:
    if (found := _find(cards, place, seen)) is None:
        raise Refusal(_("That card has changed since this page was opened. Reload it."))
    return found


def _find(cards: list[Card], place: int, seen: str) -> int | None:
    nearest_first = sorted(range(len(cards) if seen else 0), key=lambda at: abs(at - place))
    return next((at for at in nearest_first if fingerprint(cards[at]) == seen), None)
