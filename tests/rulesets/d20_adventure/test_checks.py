from fractions import Fraction

import pytest

from rulesets.d20_adventure.numbers import chance, number_to_reach
from rulesets.d20_adventure.sheet import Sheet
from rulesets.engine import Refusal


def passes(table, face, actor="Ansa", **params):
    return table.do("check", actor, dice=[face], **params)[0].data["success"]


def test_fighting_nine_succeeds_sixty_percent_of_the_time(table):
    assert chance(9) == Fraction(60, 100)
    assert [face for face in range(1, 21) if passes(table, face, roll="Fighting")] == [
        *range(9, 21)
    ]


def test_at_plus_two_level_one_against_challenge_three_it_is_thirteen_or_forty_percent():
    number = number_to_reach(Sheet(fighting=9, level=1), "fighting", 2, 3)
    assert (number.total, chance(number.total)) == (13, Fraction(40, 100))
    assert number.text == "Fighting 9 + situation 2 + challenge 3 − level 1"


@pytest.mark.parametrize("modifier", [-12, -9, -5, 0, 5, 10, 11])
def test_the_chance_is_the_share_of_faces_that_succeed(table, modifier):
    wins = sum(passes(table, face, roll="skill", modifier=modifier) for face in range(1, 21))
    assert chance(10 + modifier) == Fraction(wins, 20)


def test_a_natural_one_or_twenty_is_nothing_special(table):
    assert passes(table, 1, roll="skill", modifier=-9)
    assert not passes(table, 20, roll="skill", modifier=11)


def test_level_counts_only_against_a_challenge(table):
    table.do("edit", "Ansa", level=3)
    assert not passes(table, 9, roll="skill")
    assert passes(table, 7, roll="skill", challenge=0)
    assert not passes(table, 6, roll="skill", challenge=0)


def test_a_test_against_a_foe_takes_its_challenge_and_does_not_tell_it(table, add_foe):
    add_foe(challenge=4)
    assert passes(table, 14, target="Bandit")
    assert not passes(table, 13, target="Bandit")
    table.do("check", "Ansa", by="p1", target="Bandit", secret=True)
    assert [event.detail for event in table.heard_by("p1")] == ["", "", ""]
    assert len(table.heard_by("p2")) == 2


def test_the_gm_calls_for_a_test_and_each_player_rolls_their_own(table):
    table.do("call-check", roll="skill")
    table.do("call-check", roll="magic", modifier=2)
    assert len(table.game.prompts) == 2
    assert not table.answer(by="p1", dice=[13])[0].data["success"]
    assert table.answer(by="p2", dice=[10])[0].data["success"]


def test_the_gm_can_call_on_some_of_the_party_in_a_fight_but_never_on_a_foe(fight):
    fight.do("call-check", who=["Berrin"])
    assert [prompt.character for prompt in fight.game.prompts] == ["Berrin"]
    with pytest.raises(Refusal, match="Bandit cannot be asked"):
        fight.do("call-check", who=["Bandit"])
