"""Nothing stops a dying character's rolls but help, healing or the GM."""

import pytest

from rulesets.engine import Refusal
from tests.rulesets.d20_tables import fight, texts, whose_turn


def dying_rolls(table):
    return sum(event.kind == "dying" for event in table.heard_by("p1"))


@pytest.fixture
def ambush():
    """The hidden H acts just before A, and downs her."""
    table = fight("HAB", hidden="H")
    table.do("damage", "A", amount=18)
    table.do("attack", "H", target="A", dice=[20, 2])
    return table


@pytest.mark.parametrize("revealed", [False, True])
def test_whoever_a_hidden_foe_downs_just_before_their_turn_rolls(ambush, revealed):
    if revealed:
        ambush.do("mark", "H", hidden=False)
    ambush.do("next-turn", dice=[5])
    assert (ambush["A"].data.hp, whose_turn(ambush)) == (-1, ("A", 1))
    ambush.do("next-turn")
    assert dying_rolls(ambush) == 1


def test_ending_the_turn_before_the_foe_has_ended_its_own_skips_no_roll(ambush):
    ambush.do("next-turn", by="p1", dice=[5])
    ambush.do("next-turn")
    assert (ambush["A"].data.hp, dying_rolls(ambush)) == (-1, 1)


def test_one_who_was_dying_already_rolls_once_in_the_round():
    table = fight("BHA", hidden="H")
    table.do("damage", "A", amount=20)
    table.do("next-turn", dice=[20])
    table.do("damage", "A", amount=1)
    table.do("next-turn")
    assert (table["A"].data.hp, dying_rolls(table)) == (-1, 1)


@pytest.mark.parametrize(
    ("action", "params"),
    [
        ("leave-fight", {}),
        ("buy", {"item": "potion"}),
        ("pay", {"amount": 1}),
        ("drop-item", {"item": "light-weapon"}),
        ("give-item", {"item": "light-weapon", "target": "B"}),
        ("give-silver", {"amount": 1, "target": "B"}),
    ],
)
def test_the_dying_do_nothing_unless_the_gm_does_it_for_them(action, params):
    table = fight()
    table.do("damage", "A", amount=22)
    with pytest.raises(Refusal, match=r"A is (dying|unconscious)"):
        table.do(action, "A", by="p1", **params)
    assert "The GM allows it." in texts(table.do(action, "A", **params))


def test_a_potion_heals_for_what_was_missing():
    table = fight()
    table.do("add-item", "A", kind="potion")
    table.do("damage", "A", amount=2)
    assert "A is healed for 2." in texts(table.do("drink-potion", "A", by="p1", dice=[6]))


def test_the_dying_cannot_sit_out_but_can_come_back():
    table = fight()
    table.do("damage", "A", amount=22)
    with pytest.raises(Refusal, match="cannot walk away"):
        table.do("sit-out", "A", by="p1", absent=True)
    table.do("sit-out", "A", absent=True)
    assert texts(table.do("sit-out", "A", by="p1", absent=False)) == ["A is back."]
