"""Whatever decks the installed rulesets bring."""

import pytest

from sheets.decks.formats.catalog import catalog, find_deck
from sheets.decks.printing.job import Job, print_cards
from sheets.decks.printing.options import Options
from tests.sheets.decks.printing.paper import all_cards


@pytest.mark.parametrize("size", ["poker", "bridge", "tarot"])
@pytest.mark.parametrize("key", catalog())
def test_each_card_fits_one_face_and_has_a_known_icon(key, size):
    assert Job(find_deck(key), Options(size=size)).warnings() == []


def test_the_standard_deck_is_36_cards_with_all_of_their_words():
    deck = find_deck()
    printed = print_cards(deck, Options())
    cards = all_cards(printed)
    assert (len(cards), printed.pages, printed.warnings) == (36, 4, [])
    for card, face in zip(deck.cards, cards, strict=True):
        for words in (card.title, card.group, card.text, card.when, card.after):
            assert words and "".join(words.split()) in face.text
