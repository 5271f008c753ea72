import pytest

from rulesets.d20_adventure.weapons import guess_category
from rulesets.engine import Refusal


@pytest.fixture
def enchanted(table):
    """The id of Ansa's second Sword, which is a d12."""
    table.do("add-gear", "Ansa", name="Sword", damage="terrible")
    return table["Ansa"].data.gear[-1].id


def carried(table, name):
    return [item.label for item in table[name].data.gear]


def test_the_chosen_sword_attacks_and_a_name_means_the_first(table, add_foe, enchanted):
    add_foe()
    for weapon in (enchanted, "sword"):
        table.do("attack", "Ansa", target="Bandit", weapon=weapon, dice=[20])
    assert [hit.category for hit in table.game.state.hits] == ["terrible", "war"]


def test_the_chosen_sword_is_dropped_once(table, enchanted):
    table.do("drop-gear", "Ansa", name=enchanted)
    with pytest.raises(Refusal, match="no such thing"):
        table.do("drop-gear", "Ansa", name=enchanted)
    assert carried(table, "Ansa") == ["Sword (d8)", "Knife (d4)"]


def test_the_chosen_sword_is_handed_over(table, enchanted):
    table.do("give-gear", "Ansa", name=enchanted, target="Berrin")
    assert carried(table, "Berrin") == ["Sword (d12)"]


def test_gear_is_corrected_in_place(table):
    table.do("change-gear", "Ansa", by="p1", name="Sword", damage="d10", new_name="Old Tooth")
    table.do("change-gear", "Ansa", by="p1", name="Knife", damage="none")
    assert carried(table, "Ansa") == ["Old Tooth (d10)", "Knife"]


@pytest.mark.parametrize(
    ("name", "category"),
    [
        ("Mace", "skirmishing"),
        ("Crossbow", "war"),
        ("Warhammer", "heavy"),
        ("Battleaxe", "heavy"),
        ("Battle-axe", "heavy"),
        ("Sword of Dawn", "war"),
        ("Mace +1", "skirmishing"),
        ("Sword polish", None),
    ],
)
def test_common_weapons_are_known_by_name(name, category):
    assert guess_category(name) == category


def test_two_spells_of_one_name_in_a_file_are_numbered(table):
    table.add("Twin", {"spells": ["Wisp", {"name": "wisp", "modifier": 3}]})
    assert [spell.name for spell in table["Twin"].data.spells] == ["Wisp", "wisp 2"]
