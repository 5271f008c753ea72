import pytest

from rulesets.engine import Refusal


def test_force_at_0_is_a_knock_out(table):
    events = table.do("damage", "Wisp", stat="force")
    assert table.derived("Wisp").status == "knocked-out"
    assert [event.kind for event in events] == ["damage", "down"]


def test_grace_and_brain_at_0_are_no_knock_out(table, stats):
    table.do("damage", "Wisp", amount=3, stat="grace")
    table.do("damage", "Wisp", amount=2, stat="brain")
    assert (stats("Wisp"), table.derived("Wisp").status) == ((1, 0, 0), "ok")


def test_a_stat_at_0_cannot_take_damage(table):
    table.do("damage", "Volt", amount=2)
    table.answer(by="p1", stat="brain")
    with pytest.raises(Refusal, match="Brain is at 0"):
        table.answer(by="p1", stat="brain")


def test_each_point_of_damage_can_go_to_another_stat(table, stats):
    table.do("damage", "Volt", amount=3)
    for stat in ("grace", "force", "brain"):
        table.answer(by="p1", stat=stat)
    assert (stats("Volt"), table.game.prompts) == ((2, 1, 0), [])


def test_nobody_is_asked_when_there_is_no_choice(table):
    table.do("edit", "Wisp", damage={"grace": 3, "brain": 2})
    table.do("damage", "Wisp", amount=1)
    table.do("damage", "Volt", amount=1_000_000)
    assert table["Wisp"].data.knocked_out and table["Volt"].data.knocked_out
    assert not table.game.prompts


def test_an_npc_spreads_damage_and_a_minor_one_goes_down(table, stats):
    table.add("Mook", {"force": 2, "grace": 3}, npc=True, minor=True)
    table.do("damage", "Brute", amount=3)
    table.do("damage", "Mook", amount=3)
    assert (stats("Brute"), stats("Mook")) == ((1, 0, 0), (0, 3, 2))


def test_a_hero_cannot_roll_before_choosing_where_a_hit_lands(table):
    table.do("damage", "Volt")
    with pytest.raises(Refusal, match="First choose"):
        table.do("check", "Volt", by="p1")


def test_a_knock_out_ends_the_questions_for_that_character(table):
    table.do("attack", "Brute", target="Wisp")
    table.do("damage", "Wisp", amount=2)
    table.do("damage", "Wisp", stat="force")
    assert not table.game.prompts


def test_healing_wakes_the_knocked_out_first_and_stops_at_full(table, stats):
    table.do("edit", "Wisp", damage={"force": 1, "grace": 3})
    assert table.do("heal", "Wisp", amount=1)[-1].kind == "recover"
    assert stats("Wisp") == (1, 0, 2)
    table.do("heal", "Wisp", amount=1_000_000)
    assert stats("Wisp") == (1, 3, 2)


def test_five_minutes_of_rest_clear_all_damage(table, stats):
    table.do("damage", "Volt", amount=6)
    table.do("damage", "Wisp", amount=2, stat="grace")
    table.do("rest", by="p1")
    assert (stats("Volt"), stats("Wisp")) == ((3, 2, 1), (1, 1, 2))
    table.do("rest")
    assert stats("Wisp") == (1, 3, 2)


def test_nobody_rests_in_a_fight_unless_the_gm_says_so(table):
    table.do("start-fight")
    with pytest.raises(Refusal, match="middle of a fight"):
        table.do("rest", "Volt", by="p1")
    assert table.do("rest", "Volt", override=True)[-1].kind == "rest"


def test_damage_stays_through_an_edit_as_far_as_the_stat_can_hold_it(table, stats):
    table.do("damage", "Volt", amount=2, stat="grace")
    table.do("edit", "Volt", grace=5)
    assert stats("Volt") == (3, 3, 1)
    table.do("edit", "Volt", grace=1)
    assert stats("Volt") == (3, 0, 1)
