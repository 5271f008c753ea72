"""Each answer belongs to its call, whichever card gave it."""

import json

import pytest

from rulesets.card_rpg import ruleset
from rulesets.engine import Refusal
from rulesets.engine.documents import TABLE, load_table


def answers(table):
    return {one.character: one.success for one in table.game.calls[-1].answers}


def fail_the_call(table, skill, who="Hero"):
    table.answer(by=table[who].owner, dice=[1] * len(table.pool(skill, who)))


def rescued_against_an_ogre(table, **ogre):
    table.hero("fighter")
    table.foe(**ogre)
    table.do("call-check", skill="violence", target="Ogre")
    fail_the_call(table, "violence")
    table.answer(by="p1", card="Blademaster")


def test_a_sure_power_answers_the_call_with_a_success(table):
    table.hero("paladin")
    table.do("call-check", skill="violence")
    table.play("Holy Smite")
    assert answers(table) == {"Hero": True}


def test_a_follower_answers_with_the_leaders_roll(table):
    table.hero("fighter")
    table.ally()
    table.do("call-check", skill="climb", target=3)
    table.succeed("climb")
    table.play("Leadership")
    table.do("follow-lead", "Ally", by="p2")
    assert answers(table) == {"Hero": True, "Ally": True}


def test_rescuing_a_later_roll_leaves_the_called_one_a_failure(table):
    table.hero("fighter")
    table.do("call-check", skill="climb")
    fail_the_call(table, "climb")
    table.fail("violence")
    table.play("Blademaster")
    assert table.succeeded()
    assert answers(table) == {"Hero": False}


def test_a_volley_that_misses_answers_with_a_failure(table):
    table.hero("hunter")
    table.do("call-check", skill="violence")
    table.play("Arrow Storm", shots=2, dice=[1, 1])
    assert answers(table) == {"Hero": False}


def test_a_rescue_that_the_gm_allows_is_a_success(table):
    rescued_against_an_ogre(table)
    table.rule()
    assert (table.succeeded(), answers(table), table.left()) == (True, {"Hero": True}, 2)


@pytest.mark.parametrize(("outcome", "kept"), [("declined", True), ("resisted", False)])
def test_the_failure_stands_when_a_rescue_is_declined_or_resisted(table, outcome, kept):
    rescued_against_an_ogre(table, resistance=1)
    table.rule(outcome)
    assert (table.succeeded(), answers(table), table.left()) == (False, {"Hero": False}, 3)
    assert ("Blademaster" in table.hand()) == kept
    assert table.asked == []
    assert not any("after all" in event.text for event in table.log)


def test_a_declined_card_cannot_be_tried_on_that_roll_again(table):
    rescued_against_an_ogre(table)
    table.rule("declined")
    with pytest.raises(Refusal, match="the failure stands"):
        table.play("Blademaster")


def test_declining_a_rescue_leaves_a_later_roll_alone(table):
    rescued_against_an_ogre(table)
    table.succeed("climb", target=2)
    table.rule("declined")
    assert (table.succeeded(), answers(table)) == (True, {"Hero": False})


def test_nobody_follows_a_lead_whose_rescue_waits_for_the_gm(table):
    table.ally()
    rescued_against_an_ogre(table)
    table.play("Leadership")
    with pytest.raises(Refusal, match="yet to say"):
        table.do("follow-lead", "Ally", by="p2")
    table.rule("declined")
    assert not table.game.state.lead.roll.success


def test_a_rescue_stored_by_the_first_version_is_tied_to_its_roll(table):
    rescued_against_an_ogre(table)
    old = json.loads(table.snapshot.image[TABLE]) | {"rules_version": 1}
    del old["prompts"][0]["data"]["rescue"], old["state"]["rolls"]["Hero"]["rescue"]
    game = load_table(ruleset, json.dumps(old))
    assert game.state.rolls["Hero"].rescue == game.prompts[0].data["rescue"] is not None


def test_a_character_edited_to_death_is_asked_for_nothing(table):
    table.hero("fighter")
    table.do("call-check", skill="climb")
    table.do("edit", "Hero", cards=["death"])
    assert table.asked == []
