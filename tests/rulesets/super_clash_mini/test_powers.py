import pytest

from rulesets.engine import Forbidden, Refusal


def test_a_further_power_costs_the_number_held_and_is_paid_for_on_approval(table):
    table.do("edit", "Volt", xp=6)
    table.do("propose-power", "Volt", by="p1", name="X-ray")
    table.do("propose-power", "Volt", by="p1", name="Magnetism")
    assert (table["Volt"].data.xp, len(table["Volt"].data.powers)) == (6, 2)
    table.do("approve-power", "Volt", name="magnetism")
    assert table["Volt"].data.xp == 4
    table.do("approve-power", "Volt")
    assert table["Volt"].data.xp == 1
    assert table["Volt"].data.powers[2:] == ["Magnetism", "X-ray"]


def test_a_player_cannot_ask_for_more_than_they_can_pay_or_approve_their_own(table):
    table.do("edit", "Volt", xp=4)
    table.do("propose-power", "Volt", by="p1", name="X-ray")
    with pytest.raises(Refusal, match="costs 3 XP, and Volt has 2"):
        table.do("propose-power", "Volt", by="p1", name="Magnetism")
    with pytest.raises(Forbidden):
        table.do("approve-power", "Volt", by="p1")


def test_a_power_that_is_turned_down_costs_nothing(table):
    table.do("edit", "Volt", xp=2)
    table.do("propose-power", "Volt", by="p1", name="Omnipotence")
    table.do("withdraw-power", "Volt")
    assert (table["Volt"].data.xp, table["Volt"].data.proposed) == (2, [])


def test_a_power_goes_on_waiting_if_its_xp_was_spent_meanwhile(table):
    table.do("edit", "Volt", xp=1, proposed=["X-ray"])
    table.do("edit", "Wisp", xp=2, proposed=["Mist"])
    table.do("approve-power")
    assert (table["Volt"].data.proposed, table["Wisp"].data.proposed) == (["X-ray"], [])
    with pytest.raises(Refusal, match="costs 2 XP, and Volt has 1"):
        table.do("approve-power", "Volt")
    table.do("approve-power", "Volt", override=True)
    assert "X-ray" in table["Volt"].data.powers


def test_a_power_cannot_be_taken_twice(table):
    table.do("edit", "Volt", xp=2)
    with pytest.raises(Refusal, match="already"):
        table.do("propose-power", "Volt", by="p1", name="FLIGHT")


def test_an_npc_takes_any_number_of_powers_for_nothing_and_in_secret(table):
    for number in range(5):
        table.do("propose-power", "Brute", name=f"Ray {number}")
    assert len(table["Brute"].data.powers) == 5
    assert "Ray" not in str(table.heard_by("p1"))
