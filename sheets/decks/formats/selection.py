"""Part of a deck: some groups, or some cards with their own counts."""

import difflib
from collections.abc import Collection, Mapping, Sequence

from django.utils.translation import gettext as _

from rulesets.engine.cards import Deck
from sheets.decks.formats import fields
from sheets.decks.formats.limits import DeckError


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
    wanted = {_match(name, groups, _("This deck has no group %(name)s.")) for name in set(names)}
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
            title, count = request.rsplit("=", 1)
        place = folded.index(_match(title, titles, _("This deck has no card %(name)s.")))
        try:
            counts[place] = counts.get(place, 0) + fields.count(count)
        except DeckError as error:
            named = {"title": fields.quoted(title), "fault": error}
            raise DeckError(_("For %(title)s, %(fault)s.") % named) from None
    return with_counts(deck, counts)


def _match(name: str, known: Sequence[str], refusal: str) -> str:
    spellings = {one.casefold(): one for one in known}
    if (folded := fields.label(name).casefold()) in spellings:
        return folded
    reason = refusal % {"name": fields.quoted(name)}
    if close := difflib.get_close_matches(folded, spellings, n=1):
        reason += " " + _("Did you mean “%(name)s”?") % {"name": spellings[close[0]]}
    raise DeckError(reason)
