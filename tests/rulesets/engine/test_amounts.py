"""An amount is a number or dice."""

import pytest

from rulesets.engine import Malformed, Request
from tests.rulesets.d20_tables import fight, texts


@pytest.mark.parametrize(
    ("amount", "faces", "left"),
    [(3, None, 17), ("3", None, 17), ("2d6", [2, 5], 13), (" 1D4+1", [4], 15), ("d4-3", [1], 20)],
)
def test_damage_takes_a_number_or_dice(amount, faces, left):
    table = fight()
    table.do("damage", "A", amount=amount, dice=faces)
    assert table["A"].data.hp == left


def test_the_dice_are_shown_in_the_log():
    table = fight()
    table.do("damage", "A", amount="2d6", dice=[2, 5])
    roll, wound = table.heard_by("p2")
    assert (roll.text, wound.text) == ("GM rolls 2d6 for A.", "A takes 7 damage.")
    assert [die.face for die in roll.rolls[0].dice] == [2, 5]


def test_real_dice_are_asked_for():
    table = fight(real_dice=["p1"])
    table.do("damage", "A", amount=10)
    table.do("heal", "A", by="p1", amount="+2d4")
    assert table.view("p1").prompts[0].data["sides"] == [4, 4]
    table.answer(by="p1", faces=[1, 3])
    assert table["A"].data.hp == 14


def test_dice_for_a_hidden_foe_leave_no_trace():
    table = fight(hidden="C", real_dice=["gm"])
    table.do("damage", "C", amount="d6")
    table.answer(faces=[4])
    assert (table["C"].data.hp, texts(table.heard_by("p1"))) == (16, [])


def test_dice_may_come_to_nothing_where_a_typed_zero_is_refused():
    table = fight()
    table.do("add-silver", "A", amount="d4-2", dice=[1])
    assert table["A"].data.sp == 50
    with pytest.raises(Malformed):
        table.do("add-silver", "A", amount=0)


@pytest.mark.parametrize("amount", ["lots", "2d", "", "2.5"])
def test_anything_else_is_refused_beside_the_box(amount):
    with pytest.raises(Malformed, match="a whole number, or dice such as 2d6") as refusal:
        fight().do("damage", "A", amount=amount)
    assert refusal.value.field == "amount"


def test_one_roll_serves_for_several():
    table = fight()
    table.send(
        Request(
            action="for-each",
            params={"action": "damage", "who": ["A", "B"], "params": {"amount": "2d6"}},
            faces=[2, 5],
        ),
        "gm",
    )
    assert [table[name].data.hp for name in "ABC"] == [13, 13, 20]


def test_loot_can_be_rolled():
    table = fight()
    table.do("add-item", "A", kind="ammunition", quantity="2d6", dice=[3, 4])
    assert table["A"].data.count("ammunition") == 7
