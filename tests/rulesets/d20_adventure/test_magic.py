from fractions import Fraction

import pytest

from rulesets.d20_adventure.house import OURS
from rulesets.d20_adventure.numbers import disaster_chance
from rulesets.engine import Refusal


def cast(table, face, **params):
    return table.do("cast", "Berrin", dice=[face], **params)[0].data


@pytest.mark.parametrize(("spell", "number"), [(None, 8), ("ember", 10), ("Earthquake", 10)])
def test_a_spell_takes_the_magic_roll_and_a_greater_or_unfamiliar_one_is_harder(
    table, spell, number
):
    assert cast(table, number, spell=spell)["success"]
    assert not cast(table, number - 1, spell=spell)["success"]


def test_only_someone_who_knows_a_spell_can_cast(table):
    with pytest.raises(Refusal, match="knows no spells"):
        table.do("cast", "Ansa", by="p1", spell="Wisp")
    table.do("learn-spell", "Ansa", by="p1", name="Wisp", modifier=3)
    table.do("learn-spell", "Ansa", by="p1", name="wisp", modifier=1)
    assert table.do("cast", "Ansa", by="p1", dice=[13])[0].data["success"]
    table.do("forget-spell", "Ansa", by="p1", spell="WISP")
    assert table["Ansa"].data.spells == []


def test_a_harmful_spell_meets_the_foes_challenge_and_waits_like_any_hit(table, add_foe):
    add_foe(challenge=3)
    assert not cast(table, 12, spell="Ember", target="Bandit")["success"]
    cast(table, 13, spell="Ember", target="Bandit")
    assert [(hit.target, hit.die) for hit in table.view().state.hits] == [("Bandit", 10)]


@pytest.mark.parametrize(
    ("option", "number", "faces"),
    [
        ("one-or-ten-short", 8, [1]),
        ("one-or-ten-short", 14, [1, 2, 3, 4]),
        ("one-or-ten-short", 1, []),
        ("natural-one", 14, [1]),
        ("natural-one", 1, []),
    ],
)
def test_a_disaster_is_a_failure_on_a_one_or_by_ten(table, option, number, faces):
    table.do("set-options", disaster=option)
    every = range(1, 21)
    assert [face for face in every if cast(table, face, modifier=number - 8)["disaster"]] == faces
    assert len(table.view().prompts) == len(faces)
    assert disaster_chance(number, table.game.options) == Fraction(len(faces), 20)


def test_a_magic_test_that_is_no_spell_brings_no_mishap(table):
    table.do("check", "Berrin", roll="magic", dice=[1])
    assert not table.game.prompts


def test_the_gm_picks_a_twist_a_side_effect_damage_or_nothing(table):
    for _ in range(4):
        cast(table, 1)
    twist = table.view().prompts[0].data["suggestions"]["twist"]
    assert twist in OURS["twist"]
    assert twist in table.answer()[0].text
    table.answer(kind="side-effect", text="Speaks in rhyme")
    table.answer(kind="damage", damage="war", dice=[7])
    table.answer(kind="nothing")
    assert (table["Berrin"].data.consequences, table["Berrin"].data.hp) == (["Speaks in rhyme"], 3)


def test_in_a_fight_a_backlash_waits_for_the_end_of_the_round(fight):
    fight.do("cast", "Berrin", dice=[1])
    fight.answer(kind="damage")
    assert (fight["Berrin"].data.hp, len(fight.game.state.hits)) == (10, 1)


def test_the_price_is_fewer_hp_or_a_worse_roll_and_a_new_price_replaces_the_old(table):
    table.do("set-price", "Berrin", hp=3)
    table.do("rest")
    assert (table["Berrin"].data.hp, table["Berrin"].data.max_hp) == (7, 7)
    table.do("set-price", "Berrin", roll="Skill", worse=2)
    assert (table["Berrin"].data.max_hp, table["Berrin"].data.skill) == (10, 12)
    assert table.derived("Berrin").explain["skill"] == "6 + placed 4 + price of magic 2"
    with pytest.raises(Refusal, match="no HP at all"):
        table.do("set-price", "Berrin", hp=10)
