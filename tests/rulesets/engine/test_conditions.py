import pytest

from rulesets.engine import Refusal
from tests.rulesets.d20_tables import fight, next_turns, whose_turn


def turns_with_it(table, bearer="C"):
    """The turns that begin while the bearer still has a condition."""
    names = ""
    while table[bearer].conditions and len(names) < 12:
        name = next_turns(table, 1)
        names += name if table[bearer].conditions else ""
    return names


@pytest.mark.parametrize(
    ("given_after", "params", "expected"),
    [
        (2, {"until": "B"}, "A"),
        (2, {"until": "B", "edge": "end"}, "AB"),
        (1, {"until": "B"}, "CA"),
        (1, {"until": "B", "edge": "end"}, "CAB"),
        (0, {"rounds": 2}, "BCABC"),
        (0, {}, "BCA" * 4),
    ],
)
def test_a_condition_lasts_as_long_as_it_says(given_after, params, expected):
    table = fight()
    next_turns(table, given_after)
    table.do("add-condition", "C", name="dazed", **params)
    assert turns_with_it(table) == expected


def test_it_ends_on_time_though_the_one_who_times_it_has_died():
    table = fight()
    next_turns(table, 2)
    table.do("add-condition", "C", name="dazed", until="B")
    table.do("damage", "B", amount=99)
    assert turns_with_it(table) == "A"


@pytest.mark.parametrize(("leaves_after", "expected"), [(1, "DA"), (2, "DA"), (3, "A")])
def test_it_ends_where_the_turn_of_one_who_left_would_have_been(leaves_after, expected):
    table = fight("ABCD")
    next_turns(table, 1)
    table.do("add-condition", "D", name="dazed", until="B")
    next_turns(table, leaves_after - 1)
    table.do("leave-fight", "B")
    assert turns_with_it(table, "D") == expected


def test_it_is_never_handed_to_a_hidden_foe():
    table = fight("ABHC", hidden="H")
    table.do("add-condition", "A", name="dazed", until="B")
    table.do("leave-fight", "B")
    lasts = table.view("p1").characters["A"].conditions[0]["lasts"]
    assert lasts == "until the start of C’s next turn"


def test_the_end_of_a_fight_ends_timed_conditions_only():
    table = fight()
    table.do("add-condition", "A", name="dazed", rounds=9)
    table.do("add-condition", "A", name="cursed")
    table.do("end-fight")
    assert [one.name for one in table["A"].conditions] == ["cursed"]


def test_a_condition_is_held_once_and_removed_in_any_case():
    table = fight()
    for name in ("prone", "Prone"):
        table.do("add-condition", "A", by="p1", name=name)
    with pytest.raises(Refusal, match="no condition called “asleep”"):
        table.do("remove-condition", "A", by="p1", name="asleep")
    assert len(table["A"].conditions) == 1
    table.do("remove-condition", "A", by="p1", name="PRONE")
    assert (table["A"].conditions, whose_turn(table)) == ([], ("A", 1))
