import pytest

from rulesets.engine import Refusal
from tests.rulesets.mini_quest.quest import FIRST, Quest, at_the_stairs, fight


@pytest.mark.parametrize(
    ("faces", "kind"), [([2, 1], "sword"), ([6, 5], "wand"), ([1, 1], "cloth"), ([5, 4], "shield")]
)
def test_an_even_die_reads_column_a_and_an_odd_one_b(faces, kind):
    table = Quest()
    table.act("open-chest", faces)
    assert (table.hero.items[-1].kind, table.run.here.chests) == (kind, 0)
    with pytest.raises(Refusal, match="no closed chest"):
        table.act("open-chest")


def test_a_trap_attacks_once_and_the_same_column_is_rolled_until_an_item_comes():
    table = Quest(armor="cloth").set(floor=2)
    table.act("open-chest", [1, 6, 4, 6, 6, 2])
    assert (table.hero.hp, table.hero.items[-1].kind) == (5, "hide")


def test_the_trap_in_the_bosss_chest_is_an_ordinary_one():
    table = at_the_stairs()
    table.act("open-chest", [2, 6, 4, 1])
    assert table.hero.hp == 6


def test_a_trap_can_kill():
    table = Quest(armor="cloth").set(hp=1)
    table.act("open-chest", [2, 6, 6])
    assert (table.run.outcome, len(table.hero.items)) == ("died", 2)


@pytest.mark.parametrize(
    ("floor", "faces", "name"),
    [(2, [2, 2], "axe"), (3, [2, 2], "axe +1"), (5, [1, 4], "shield +2"), (6, [1, 5], "book")],
)
def test_weapons_and_armor_take_the_floors_magic_and_a_book_none(floor, faces, name):
    table = Quest().set(floor=floor)
    table.act("open-chest", faces)
    assert table.hero.items[-1].name == name


def test_chests_stay_shut_until_the_room_is_clear():
    with pytest.raises(Refusal, match="once the room is clear"):
        Quest([6, 6, 1, 2, 4, FIRST], armor="cloth").act("open-chest")


def test_a_fifth_item_lies_on_the_ground_until_another_is_left_for_it():
    table = Quest().carrying("sword main", "metal body", "cloth", "book")
    table.act("open-chest", [2, 2])
    with pytest.raises(Refusal, match="carry 4 items"):
        table.act("take", item="axe")
    table.act("take", item="AXE", drop="sword")
    assert table.in_use == {"main": "axe", "body": "metal"}
    assert [item.kind for item in table.run.here.items] == ["sword"]


def test_you_must_keep_one_weapon():
    table = Quest().carrying("sword main", "metal body", "cloth", "book")
    table.act("open-chest", [1, 4])
    with pytest.raises(Refusal, match="keep one weapon"):
        table.act("drop", item="sword")
    with pytest.raises(Refusal, match="keep one weapon"):
        table.act("take", item="shield", drop="sword")


def test_a_dropped_item_can_be_picked_up_again():
    table = Quest().carrying("sword main", "dagger off")
    table.act("drop", item=101)
    assert table.in_use == {"main": "dagger"}
    table.act("take", item="101")
    assert (len(table.hero.items), table.run.here.items) == (2, [])


def test_an_axe_takes_both_hands():
    table = Quest().carrying("sword main", "shield off", "axe")
    table.act("equip", item="axe")
    assert table.in_use == {"main": "axe"}
    with pytest.raises(Refusal, match="takes both hands"):
        table.act("equip", item="shield")


def test_you_use_one_armor_and_one_off_hand_item():
    table = Quest().carrying("sword main", "shield off", "book", "hide body")
    table.act("equip", item="book")
    table.act("unequip", item="hide")
    assert table.in_use == {"main": "sword", "off": "book"}
    with pytest.raises(Refusal, match="not for the off hand"):
        table.act("equip", item="hide", slot="off")
    with pytest.raises(Refusal, match="needs a weapon"):
        table.act("unequip", item="sword")


def test_a_dagger_goes_to_the_off_hand_only_beside_another_weapon():
    table = Quest().carrying("dagger main", "axe")
    with pytest.raises(Refusal, match="another one-handed weapon"):
        table.act("equip", item="dagger", slot="off")
    table.carrying("dagger main", "axe", "bow").act("equip", item="dagger", slot="Off")
    assert table.in_use == {"main": "bow", "off": "dagger"}


@pytest.mark.parametrize("action", ["equip", "unequip", "drop", "take"])
def test_items_stay_as_they_are_during_a_fight(action):
    with pytest.raises(Refusal, match="Not during a fight"):
        fight().act(action, item="cloth")


def test_a_shield_beside_an_axe_is_said_to_be_unused():
    told = [event.text for event in Quest(weapon="axe", armor="shield").log]
    assert "The axe takes both hands, so the shield stays in the pack." in told


def test_taking_up_an_axe_says_what_becomes_of_the_shield():
    table = Quest().carrying("sword main", "shield off", "axe")
    assert table.act("equip", item="axe")[-1].text == "The shield goes into the pack."
