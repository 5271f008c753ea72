import pytest

from rulesets.engine import Malformed, Refusal


def sides(events):
    return [die.sides for die in events[-1].rolls[0].dice]


def test_the_pool_is_a_d6_a_point_a_d8_for_a_power_and_a_d8_for_an_advantage(table):
    assert sides(table.do("check", "Volt", by="p1", stat="GRACE")) == [6, 6]
    assert sides(table.do("check", "Volt", stat="grace", power="flight")) == [6, 6, 8]
    assert sides(table.do("check", "Volt", stat="brain", power=True, advantage=True)) == [6, 8, 8]


def test_with_nothing_chosen_the_pool_is_the_largest(table):
    assert sides(table.do("check", "Wisp")) == [6, 6, 6, 8]
    assert sides(table.do("check", "Wisp", power="")) == [6, 6, 6]


@pytest.mark.parametrize(
    ("faces", "needed", "success"),
    [([3, 3], 1, False), ([4, 1], 1, True), ([6, 3], 2, False), ([4, 4], 2, True)],
)
def test_a_4_is_a_success_and_a_task_takes_one_or_two(table, faces, needed, success):
    (event,) = table.do("check", "Volt", stat="grace", successes=needed, dice=faces)
    assert event.data["success"] is success
    assert [die.success for die in event.rolls[0].dice] == [face >= 4 for face in faces]


def test_the_pool_uses_the_stat_after_damage_and_a_stat_at_0_gives_no_d6(table):
    table.do("edit", "Volt", damage={"force": 1, "brain": 1})
    assert sides(table.do("check", "Volt", stat="force")) == [6, 6]
    assert sides(table.do("check", "Volt", stat="brain", power="Flight")) == [8]
    assert table.do("check", "Volt", stat="brain")[0].data == {"success": False}


def test_there_is_one_advantage_die_at_most(table):
    table.do("give-advantage", "Wisp", target="Volt")
    assert sides(table.do("check", "Volt", stat="brain", advantage=True)) == [6, 8]


def test_a_power_must_be_held_and_approved(table):
    table.do("edit", "Volt", proposed=["X-ray"])
    with pytest.raises(Refusal, match="no power called Phasing"):
        table.do("check", "Volt", by="p1", power="Phasing")
    with pytest.raises(Refusal, match="waits for the GM"):
        table.do("check", "Volt", by="p1", power="X-ray")


def test_only_a_d8_can_show_7(table):
    table.do("check", "Volt", stat="brain", power="Flight", dice=[1, 7])
    with pytest.raises(Malformed, match="d6 cannot show 7"):
        table.do("check", "Volt", stat="brain", power="Flight", dice=[7, 1])


def test_a_secret_check_is_for_the_roller_and_the_gm(table):
    table.do("check", "Volt", by="p1", secret=True)
    assert [len(table.heard_by(seat)) for seat in ("gm", "p1", "p2")] == [1, 1, 0]
