import pytest
from pydantic import ValidationError

from rulesets.engine.cards import Card, Deck


def test_a_deck_counts_copies_and_lists_its_groups_in_order():
    cards = [
        Card(title="Smash", group="Berserker", count=3),
        Card(title="Bless", group="Cleric"),
        Card(title="Throw", group="Berserker", count=0),
        Card(title="Rope"),
    ]
    deck = Deck(name="Powers", cards=cards)
    assert deck.size == 5
    assert deck.groups == ["Berserker", "Cleric"]


@pytest.mark.parametrize("fields", [{"title": " "}, {"count": -1}, {"color": "red"}, {"txt": ""}])
def test_a_card_refuses_what_cannot_be_printed(fields):
    with pytest.raises(ValidationError):
        Card(**{"title": "Smash", **fields})
