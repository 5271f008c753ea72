import pytest

from rulesets.d20_adventure.house import OURS
from rulesets.engine import Refusal


def test_hp_stops_at_zero_and_the_character_can_still_act(fight):
    fight.do("damage", "Ansa", amount=50)
    assert (fight["Ansa"].data.hp, fight.game.prompts) == (0, [])
    assert fight.do("attack", "Ansa", by="p1", target="Bandit", dice=[9])[0].data["hit"]


def test_hits_are_applied_one_by_one_and_each_at_zero_asks_the_gm(table):
    table.do("edit", "Ansa", hp=3)
    for _ in range(4):
        table.do("add-hit", "Ansa")
    table.do("deal-damage", dice=[2, 6, 1, 1])
    assert [prompt.kind for prompt in table.view().prompts] == ["consequence"] * 2
    assert not table.view("p1").prompts
    table.answer(text="Lost an ear")
    table.answer(spare=True)
    assert table["Ansa"].data.consequences == ["Lost an ear"]
    assert not table.view().characters["Ansa"].defeated


def test_a_consequence_is_suggested_from_the_house_list_or_the_gms_own(table):
    table.do("edit", "Ansa", hp=0)
    table.do("damage", "Ansa", amount=1)
    assert table.view().prompts[0].data["house"]
    table.answer()
    table.do("set-suggestions", kind="consequence", lines="\nTurned into a newt\r\n")
    table.do("damage", "Ansa", amount=1)
    assert not table.view().prompts[0].data["house"]
    table.answer()
    first, second = table["Ansa"].data.consequences
    assert (first in OURS["consequence"], second) == (True, "Turned into a newt")
    assert table.view("p1").state.suggestions == {}


def test_no_damage_is_no_hit_and_a_foe_suffers_no_consequences(fight):
    fight.do("edit", "Ansa", hp=0)
    fight.do("damage", "Ansa", amount=0)
    fight.do("damage", "Bandit", amount=6)
    fight.do("damage", "Bandit", amount=6)
    assert not fight.game.prompts
    assert fight.view("p1").characters["Bandit"].defeated


def test_a_nights_rest_restores_all_hp_but_only_the_gm_lifts_a_consequence(table):
    table.do("damage", "Ansa", amount=12)
    table.do("add-consequence", "Ansa", text="A limp")
    table.do("rest", by="p1")
    assert (table["Ansa"].data.hp, table["Ansa"].data.consequences) == (12, ["A limp"])
    table.do("lift-consequence", "Ansa", text="a limp")
    assert table["Ansa"].data.consequences == []


def test_nobody_rests_in_a_fight(fight):
    with pytest.raises(Refusal, match="middle of a fight"):
        fight.do("rest")


def test_the_gm_heals_any_amount_up_to_the_maximum(table):
    table.do("damage", "Ansa", amount=12)
    assert [event.kind for event in table.do("heal", "Ansa", amount=5)] == ["heal", "recover"]
    assert table["Ansa"].data.hp == 5
    table.do("heal", "Ansa", amount=500)
    assert table["Ansa"].data.hp == 12


def test_a_question_about_someone_who_leaves_goes_with_them(table):
    table.do("edit", "Ansa", hp=0)
    table.do("damage", "Ansa", amount=1)
    table.do("archive", "Ansa")
    assert not table.game.prompts


def test_healing_tells_what_was_regained(table):
    table.do("damage", "Ansa", amount=2)
    assert table.do("heal", "Ansa", amount=6)[0].text == "Ansa is healed for 2."
