import json

from sheets.decks.formats.emphasis import Run, runs_of
from sheets.decks.formats.files import read_deck


def read(**card):
    reading = read_deck(json.dumps([{"title": "Frost Wand", **card}]).encode())
    return reading.deck.cards[0], " ".join(reading.notes)


def test_the_common_kinds_of_line_are_carried_over():
    card, notes = read(
        count="3",
        color="black",
        color_front="SteelBlue",
        contents=[
            "subtitle | Rare wand",
            "rule",
            "property | Range | 30 ft | Cost | 1 charge",
            "fill | 2",
            "description | Chill | Water freezes.",
            "section | Charges",
            "bullet | One at dawn",
            "",
            "boxes | 3 | 2.5",
        ],
    )
    assert (card.count, card.color, notes) == (3, "#4682b4", "")
    assert card.text.splitlines() == [
        "Rare wand",
        "---",
        "Range: 30 ft",
        "Cost: 1 charge",
        "Chill: Water freezes.",
        "Charges",
        "• One at dawn",
        "[ ] [ ] [ ]",
    ]


def test_bold_and_italic_become_emphasis_and_other_brackets_stay_text():
    card, _ = read(contents=["text | Deal <b>2d6</b> if HP < 5 &amp; <I>wet</I>.<br>Ask <Bob>"])
    assert runs_of(card) == [
        Run("Deal "),
        Run("2d6", bold=True),
        Run(" if HP < 5 & "),
        Run("wet", italic=True),
        Run(".\nAsk <Bob>"),
    ]


def test_other_kinds_keep_their_words_and_the_losses_are_named():
    card, notes = read(
        contents=["p2e_activity | Stride | 30 feet", "picture | wand.png | 40", "Just words"],
        icon_back="robe",
        color="nonsense",
    )
    assert card.text == "Stride · 30 feet\nJust words"
    assert all(lost in notes for lost in ["p2e_activity", "picture", "icon_back", "nonsense"])
