import pytest

from rulesets.engine.cards import Card, Deck
from sheets.decks.printing.booklet import print_booklet
from sheets.decks.printing.options import Options
from sheets.pdf.document import PrintError
from tests.sheets.decks.printing.paper import Box, page_box, pages_of


def test_the_booklet_has_each_note_once_in_alphabetical_order():
    cards = [
        Card(title="Smash", group="Berserker", gm_note="Walls count."),
        Card(title="Banish", group="Cleric", gm_note="Not beasts."),
        Card(title="Banish", group="Inquisitor", gm_note="Not beasts."),
        Card(title="Rope"),
    ]
    (page,) = pages_of(print_booklet(Deck(name="Powers", cards=cards), Options()))
    assert page.extract_text().splitlines()[2:-1] == [
        *("Banish", "Cleric, Inquisitor", "Not beasts."),
        *("Smash", "Berserker", "Walls count."),
    ]


def test_a_long_note_runs_on_and_stays_on_the_paper():
    deck = Deck(name="Long", cards=[Card(title="Saga", gm_note="zz\n" * 400)])
    pages = pages_of(print_booklet(deck, Options(paper="letter")))
    assert sum(page.extract_text().count("zz") for page in pages) == 400
    assert all(page_box(page).holds(Box.of(one), inset=5) for page in pages for one in page.chars)


def test_cards_without_notes_have_no_booklet():
    with pytest.raises(PrintError, match="note for the GM"):
        print_booklet(Deck(name="Plain", cards=[Card(title="Rope")]), Options())
