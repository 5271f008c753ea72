import pytest

from rulesets.engine.cards import Card
from sheets.decks.formats.emphasis import Run, as_fields, from_stars, runs_of, to_stars


def typed(text):
    return Card(title="A", **as_fields(from_stars(text)))


def test_stars_mark_bold_and_italic():
    card = typed("  Take **two** or *three*.")
    assert runs_of(card) == [
        Run("Take "),
        Run("two", bold=True),
        Run(" or "),
        Run("three", italic=True),
        Run("."),
    ]
    assert to_stars(card) == "Take **two** or *three*."


@pytest.mark.parametrize(
    "text", ["2 * 3 * 4", "2*3*4", "**not bold**", "a\\b \\* c", "* one\n* two"]
)
def test_editing_a_card_leaves_its_own_stars_alone(text):
    card = Card(title="A", text=text)
    assert typed(to_stars(card)) == card
