import pytest

from rulesets.deeds_and_doers import ruleset
from rulesets.engine import Dice, Refusal


@pytest.mark.parametrize("things", [["a sling", "chalk"], "a sling\r\n\r\n chalk \n"])
def test_a_doer_is_a_name_a_description_and_belongings(table, things):
    table.do("create-character", by="p1", name="Tam", description="A cook.", belongings=things)
    *_, tam = table.game.characters.values()
    assert (tam.name, tam.owner) == ("Tam", "p1")
    assert tam.data.model_dump() == {"description": "A cook.", "belongings": ["a sling", "chalk"]}


def test_a_random_doer_has_a_description_and_three_belongings():
    for seed in range(20):
        name, sheet = ruleset.characters.random(Dice(seed))
        assert name and sheet.description and len(set(sheet.belongings)) == 3


def test_belongings_are_found_handed_over_and_lost(table):
    table.do("add-belonging", "Maud", by="p1", name="a rope")
    table.do("give-belonging", "Maud", by="p1", name="A Rope", target="Hob")
    assert table["Maud"].data.belongings == table["Hob"].data.belongings == ["a rope"]
    with pytest.raises(Refusal, match="does not have a lamp"):
        table.do("drop-belonging", "Hob", by="p2", name="a lamp")
    table.do("drop-belonging", "Hob", by="p2", name="a rope")
    assert table["Hob"].data.belongings == []


def test_what_a_denizen_is_and_carries_stays_secret(table):
    table.do("add-belonging", "Troll", name="a crown")
    table.do("describe", "Troll", description="Afraid of goats.")
    table.do("drop-belonging", "Troll", name="a crown")
    heard = str(table.heard_by("p1"))
    assert "crown" not in heard and "goats" not in heard


def test_a_gift_from_a_hidden_denizen_does_not_name_it(table):
    table.do("mark", "Troll", hidden=True)
    table.do("give-belonging", "Troll", name="the key", target="Hob")
    assert table.heard_by("p2")[-1].text == "Hob came by the key."
