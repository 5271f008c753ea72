"""What people type stays readable on paper, however long or colourful it is."""

import pytest

from rulesets.engine.cards import Card, Deck
from rulesets.engine.layout import Changing, Column, Field, Fields, Listing, Look, Page, Tile, Tiles
from sheets.decks.printing.job import print_cards
from sheets.decks.printing.options import Options as CardOptions
from sheets.pdf.pages import Options, Sheet, print_sheets
from sheets.pdf.text import fonts
from tests import pdfs

CALLING = (
    "Wandering keeper of the lighthouse keys, sworn friend of gulls, mender of nets and "
    "teller of very long tales at suppers"
)


def printed(*blocks, name="Wren", fields=(), **options):
    page = Page("Game", name, Look(), blocks, fields=fields)
    return print_sheets([Sheet(page)], Options(**options))


def smallest_type(pdf):
    return min(round(one["size"], 1) for page in pdfs.pages_of(pdf) for one in page.chars)


@pytest.mark.parametrize("weight", [0.6, 4])
def test_a_long_value_wraps_whole_and_is_never_under_six_points(weight):
    fields = [Field("Calling", CALLING, weight), Field("Level", 1), Field("Player", "Ann", 3)]
    sheet = printed(Fields(fields), fields=fields)
    assert " ".join(pdfs.text_of(sheet.pdf).split()).count(CALLING) == 2
    assert smallest_type(sheet.pdf) >= 6
    assert (sheet.warnings, pdfs.overlapping_words(sheet.pdf)) == ([], [])


def test_what_cannot_fit_at_six_points_is_named_in_a_warning():
    sheet = printed(Tiles([Tile("Keys", footer=CALLING * 2)], per_row=4))
    assert smallest_type(sheet.pdf) >= 6
    assert "…" in pdfs.text_of(sheet.pdf)
    assert sheet.warnings[0].startswith("“Wandering keeper")


def test_pencil_play_leaves_out_a_row_that_comes_and_goes():
    rows = [[Changing("Injury"), Changing("You are hurt.")], ["Rope", Changing(3)]]
    cards = Listing([Column("Card"), Column("Text")], rows)
    assert "Injury" in pdfs.text_of(printed(cards).pdf)
    rope = Listing(cards.columns, [["Rope", None]])
    assert printed(cards, pencil=True).pdf == printed(rope).pdf


def test_an_emoji_that_no_font_has_leaves_no_box(monkeypatch):
    monkeypatch.setattr(fonts, "system_folders", tuple)
    fonts._fallback_font.cache_clear()
    sheet = printed(name="Wren 🦊🇩🇪🧙🏽\u200d")
    fonts._fallback_font.cache_clear()
    assert pdfs.picture_of(sheet.pdf).tobytes() == pdfs.picture_of(printed().pdf).tobytes()
    assert len(sheet.warnings) == 1 and "🦊" in sheet.warnings[0]


def test_brackets_on_a_card_are_boxes():
    card = Card(title="Quest", text="[ ] Find the key\n- [x] Pay\nUses: [ ] [ ]")
    text = pdfs.text_of(print_cards(Deck(name="A", cards=[card]), CardOptions()).pdf)
    assert "Find the key" in text and "Pay" in text
    assert "[" not in text and text.count("☐") == 2  # the first two are drawn in the margin
