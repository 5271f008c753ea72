import pytest

from rulesets.engine import Refusal
from tests.rulesets.d20_tables import new_table


def succeeds(data, face, **params):
    table = new_table()
    table.add("A", data, owner="p1")
    return table.do("check", "A", by="p1", dice=[face], **params)[-1].data["success"]


def test_a_check_adds_level_and_modifier_and_succeeds_at_the_target():
    sheet = {"level": 3, "scores": {"wis": 14}}
    assert succeeds(sheet, 10, ability="wis", target=15)
    assert not succeeds(sheet, 9, ability="wis", target=15)


def test_a_natural_one_or_twenty_means_nothing_in_a_check():
    assert succeeds({"level": 4}, 1, ability="str", target=5)
    assert not succeeds({}, 20, ability="str", target=25)


def test_a_check_takes_a_modifier_and_an_ability_in_any_case():
    assert succeeds({}, 7, ability="DEX", target=10, modifier=2)
    assert not succeeds({}, 10, ability="dex", target=10, modifier=-2)


def test_a_check_shows_its_arithmetic():
    table = new_table()
    table.add("A", {"level": 3, "scores": {"str": 8}})
    roll = table.do("check", "A", ability="str", modifier=2, dice=[14])[-1].rolls[0]
    assert (roll.total, roll.arithmetic) == (18, "14 + level 3 − STR 1 + situation 2")


@pytest.mark.parametrize(
    ("scores", "faces", "winner"),
    [
        ((10, 10), [11, 10], "A"),
        ((10, 12), [10, 10], "B"),
        ((11, 10), [10, 10], "A"),
        ((10, 12), [11, 10], "B"),
        ((10, 10), [10, 10, 5, 5, 1, 2], "B"),
    ],
)
def test_the_higher_total_wins_then_the_higher_score_then_both_roll_again(scores, faces, winner):
    table = new_table()
    table.add("A", {"scores": {"dex": scores[0]}})
    table.add("B", {"scores": {"wis": scores[1]}})
    events = table.do("opposed-check", "A", ability="dex", target="B", against="wis", dice=faces)
    assert events[-1].data["winner"] == winner


def test_the_unconscious_make_no_checks():
    with pytest.raises(Refusal, match="unconscious"):
        succeeds({"hp": 0}, 10, ability="str")
