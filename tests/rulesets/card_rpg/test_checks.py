from fractions import Fraction
from itertools import product

import pytest

from rulesets.card_rpg.skills import chance
from rulesets.engine import Forbidden, Malformed, Refusal


def test_d6_and_d8_against_5_is_two_in_three_and_with_frenzy_14_in_15():
    assert chance([6, 8], 5) == Fraction(2, 3)
    assert chance([6, 8, 20], 5) == Fraction(14, 15)


@pytest.mark.parametrize("pool", [[4], [12], [4, 4], [6, 8, 10], [4, 6, 20]])
def test_chances_match_counting_every_throw(pool):
    throws = [max(faces) for faces in product(*(range(1, sides + 1) for sides in pool))]
    for target, modifier in product(range(-1, 23), (-3, 0, 2)):
        wins = sum(best + modifier >= target for best in throws)
        assert chance(pool, target, modifier) == Fraction(wins, len(throws))


@pytest.mark.parametrize(
    ("faces", "modifier", "success"),
    [([5, 2], 0, True), ([4, 4], 0, False), ([4, 1], 1, True), ([2, 5], -1, False)],
)
def test_the_highest_die_and_the_modifier_must_reach_the_target(table, faces, modifier, success):
    table.hero("fighter")
    (event,) = table.do("check", "Hero", skill="climb", target=5, modifier=modifier, dice=faces)
    assert event.data["success"] is success
    assert [die.face for die in event.rolls[0].dice if die.kept] == [max(faces)]


@pytest.mark.parametrize(("target", "number"), [(None, 5), ("HARD", 7), ("9", 9), (12, 12)])
def test_a_target_is_a_number_or_a_word(table, target, number):
    table.hero("rogue")
    table.do("check", "Hero", skill="Pick-Locks", target=target)
    assert table.game.state.rolls["Hero"].task.target == number


@pytest.mark.parametrize("target", [10**9, 2.5, float("inf"), float("nan"), [], ""])
def test_an_absurd_target_is_malformed(table, target):
    table.hero("rogue")
    with pytest.raises(Malformed, match="Target"):
        table.do("check", "Hero", skill="climb", target=target)


def test_no_dice_means_no_roll(table):
    table.hero("wizard")
    with pytest.raises(Refusal, match="no dice for Pick Locks"):
        table.do("check", "Hero", skill="pick locks")


def test_only_players_roll(table):
    table.foe()
    with pytest.raises(Refusal, match="Only players roll"):
        table.do("check", "Ogre", skill="violence")


def test_each_injury_is_minus_one_only_where_it_matters(table):
    table.hero("fighter", "Injury", "Injury")
    assert table.succeed("climb")[0].rolls[0].total == 8
    assert table.succeed("climb", injured=True)[0].rolls[0].total == 6


def test_a_foe_is_beaten_by_enough_successes_at_any_skill(table):
    table.hero("fighter")
    table.foe(target=6, successes=2)
    table.do("attack", "Hero", by="p1", target="Ogre", dice=[5, 5, 5])
    assert table.left() == 2
    table.do("attack", "Hero", by="p1", target="Ogre", dice=[6, 1, 1])
    table.succeed("intimidate", target="ogre")
    assert table.view("p1").characters["Ogre"].health == "beaten"


def test_a_rescue_is_offered_before_any_consequence_is_dealt(table):
    table.hero("rogue", "Lucky Penny")
    table.fail("climb")
    assert table.view("p1").prompts[0].data["cards"] == ["Wind in the Trees", "Lucky Penny"]
    with pytest.raises(Refusal, match="can still rescue"):
        table.do("afflict", "Hero")
    table.answer(by="p1")
    table.do("afflict", "Hero")
    with pytest.raises(Refusal, match="after your failed"):
        table.play("Wind in the Trees")


def test_a_rescue_can_be_the_answer_to_its_prompt_and_counts_against_the_foe(table):
    table.hero("fighter")
    table.foe(target=30)
    table.fail("violence", target="Ogre")
    with pytest.raises(Refusal, match="cannot rescue"):
        table.answer(by="p1", card="Perfect Shot")
    table.answer(by="p1", card="blademaster")
    table.rule()
    assert table.left() == 2


def test_the_gm_calls_on_everyone_who_can_roll(table):
    table.hero("rogue")
    table.ally()
    table.do("call-check", skill="pick locks", target="hard", modifier=-1)
    assert [prompt.character for prompt in table.game.prompts] == ["Hero"]
    with pytest.raises(Forbidden):
        table.answer(by="p1", cancel=True)
    (event,) = table.answer(by="p1", dice=[6, 7, 7])
    assert (event.rolls[0].total, event.data["success"]) == (6, False)
    with pytest.raises(Refusal, match="Ally has no dice for Pick Locks"):
        table.do("call-check", skill="pick locks", who=["Ally"])


def test_rolling_the_called_skill_answers_the_call_on_its_terms(table):
    table.hero("wizard", "Injury")
    table.do("call-check", skill="swim", target=6, injured=True)
    table.succeed("swim")
    assert (table.asked, table.succeeded()) == ([], False)


def test_a_power_stands_in_place_of_a_called_roll_but_frenzy_does_not(table):
    table.hero("berserker")
    table.do("call-check", skill="violence")
    table.play("Frenzy")
    assert table.asked == ["call"]
    table.play("Smash")
    assert table.asked == []


def test_a_call_against_a_foe_lapses_when_it_is_beaten(table):
    table.hero("fighter")
    table.ally()
    table.foe(successes=1)
    table.do("call-check", skill="violence", target="Ogre")
    table.succeed("violence")
    assert table.asked == []


def test_the_table_shows_who_has_acted_until_all_have(table):
    table.hero("fighter")
    table.ally()
    table.succeed("climb")
    assert table.view().state.acted == ["Hero"]
    table.play("Teleport", "Ally")
    assert table.view().state.acted == []


def test_too_few_real_dice_leave_a_prompt_and_spend_nothing(table):
    table.hero("hunter")
    table.play("Arrow Storm", dice=[20])
    assert "Arrow Storm" in table.hand()
    table.answer(by="p1", faces=[1, 1, 1, 1, 1])
    assert "Arrow Storm" not in table.hand()


def test_the_gm_settles_all_failures_at_once_but_not_one_that_may_yet_be_rescued(table):
    table.hero("rogue")
    table.ally()
    table.add("Third", {"profession": "cleric"}, owner="p2")
    for who in ("Hero", "Ally", "Third"):
        table.fail("stealth", who)
    table.do("settle-roll")
    assert (list(table.game.state.rolls), table.asked) == (["Hero"], ["rescue"])
    with pytest.raises(Refusal, match="Nobody has a failed roll"):
        table.do("settle-roll")
