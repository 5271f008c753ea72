"""Questions end with their occasion, and what is owed counts."""

import pytest

from rulesets.engine import Refusal
from rulesets.super_clash_mini import ruleset
from rulesets.super_clash_mini.prompts import prompt


def asked(table):
    return [one.kind for one in table.game.prompts]


@pytest.mark.parametrize("ending", ["end-fight", "end-issue"])
def test_an_open_defense_ends_with_the_fight(table, ending):
    table.do("start-fight")
    table.do("attack", "Brute", target="Volt")
    table.do(ending)
    assert (asked(table), table.game.fight) == ([], None)


def test_an_open_defense_ends_with_a_rest(table):
    table.do("attack", "Brute", target="Volt")
    table.do("rest")
    assert asked(table) == []


def test_the_issue_ends_calls_and_lands_the_damage_that_is_owed(table, stats):
    table.do("damage", "Volt")
    table.do("call-check", stat="brain")
    table.do("end-issue")
    assert (asked(table), stats("Volt")) == ([], (2, 2, 1))


def test_no_pool_is_offered_until_the_stat_is_chosen(table):
    table.do("damage", "Volt")
    table.do("attack", "Brute", target="Volt")
    defense = table.view("p1").prompts[1]
    assert prompt(table.view("p1"), defense, {}) == {"owing": "First choose which stat Volt loses."}
    with pytest.raises(Refusal, match="First choose"):
        table.do("answer", by="p1", prompt=defense.id, stat="force")
    table.answer(by="p1", stat="force")
    force = prompt(table.view("p1"), table.view("p1").prompts[0], {})["stats"][0]
    assert force["sides"] == (6, 6, 8)


def test_a_gm_who_goes_ahead_rolls_the_damaged_pool(table, stats):
    table.do("damage", "Volt")
    events = table.do("check", "Volt", stat="force")
    assert [die.sides for die in events[-1].rolls[0].dice] == [6, 6]
    assert (asked(table), stats("Volt")) == ([], (2, 2, 1))


def test_damage_that_is_owed_adds_up_to_a_knock_out(table):
    table.do("damage", "Volt", amount=3)
    table.do("damage", "Volt", amount=2)
    assert [one.data["amount"] for one in table.game.prompts] == [5]
    table.do("damage", "Volt")
    assert table["Volt"].data.knocked_out and asked(table) == []


def test_healing_takes_back_damage_that_is_owed_and_says_how_much(table):
    table.do("damage", "Volt", amount=2)
    (event,) = table.do("heal", "Volt", amount=5)
    assert (event.text, asked(table)) == ("Volt is healed for 2.", [])


def test_the_price_of_a_power_that_waits_cannot_be_spent(table):
    table.do("award-xp", "Volt", amount=2)
    table.do("propose-power", "Volt", by="p1", name="Thunder")
    with pytest.raises(Refusal, match="0 XP, besides 2 kept for Thunder"):
        table.do("raise-stat", "Volt", by="p1", stat="brain")


def test_approving_all_says_which_power_goes_on_waiting(table):
    for name, seat in (("Volt", "p1"), ("Wisp", "p2")):
        table.do("award-xp", name, amount=2)
        table.do("propose-power", name, by=seat, name="Thunder")
    table.do("edit", "Volt", xp=0)
    told = [event.text for event in table.do("approve-power")]
    assert told[0] == "Thunder goes on waiting. The power costs 2 XP, and Volt has 0."


@pytest.mark.parametrize("ended_already", [False, True])
def test_one_night_is_one_issue(table, ended_already):
    if ended_already:
        table.do("end-issue")
    table.arrange(ruleset.on_night_end)
    assert (table.game.state.issue, table["Volt"].data.xp) == (2, 1)


def test_a_night_that_stops_in_mid_fight_is_to_be_continued(table):
    table.do("start-fight")
    table.arrange(ruleset.on_night_end)
    assert table.game.fight and table.game.state.issue == 1


def test_the_gms_page_has_the_tables_options(table):
    table.do("set-options", redraw_order=True, npcs_answer=False)
    page = repr(ruleset.characters.gm_reference(table.game.options))
    assert "at random, every round" in page and "The GM picks their dice" in page
