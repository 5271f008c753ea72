"""Part of a deck: some groups, or some cards with their own counts."""

import difflib
from collections.abc import Collection, Mapping, Sequence

from rulesets.engine.cards import Deck
from sheets.decks import fields
from sheets.decks.limits import DeckError


def with_counts(deck: Deck, counts: Mapping[int, int]) -> Deck:
    """`counts` goes by a card's place in the deck. Cards that it leaves out are dropped."""
    cards = (
        card if card.count == counts[place] else card.model_copy(update={"count": counts[place]})
        for place, card in enumerate(deck.cards)
        if counts.get(place)
    )
    return deck.model_copy(update={"cards": tuple(cards)})


def only_groups(deck: Deck, names: Collection[str]) -> Deck:
    groups = deck.groups
    wanted = {_match(name, groups, "group") for name in set(names)}
    cards = tuple(card for card in deck.cards if card.group.casefold() in wanted)
    return deck.model_copy(update={"cards": cards})


def only_cards(deck: Deck, requests: Collection[str]) -> Deck:
    """Each request is a title, or `title=count`. Of cards that share a title, it is the first."""
    titles = [card.title for card in deck.cards]
    folded = [title.casefold() for title in titles]
    counts: dict[int, int] = {}
    for request in requests:
        title, count = request, ""
        if "=" in request and fields.label(request).casefold() not in folded:
            title, _, count = request.rpartition("=")
        place = folded.index(_match(title, titles, "card"))
        try:
            counts[place] = counts.get(place, 0) + fields.count(count)
        except DeckError as error:
            raise DeckError(f"For {fields.quoted(title)}, {error}.") from None
    return with_counts(deck, counts)


def _match(name: str, known: Sequence[str], what: str) -> str:
    spellings = {one.casefold(): one for one in known}
    if (folded := fields.label(name).casefold()) in spellings:
        return folded
    close = difflib.get_close_matches(folded, spellings, n=1)
    hint = f" Did you mean “{spellings[close[0]]}”?" if close else ""
    raise DeckError(f"This deck has no {what} {fields.quoted(name)}.{hint}")
