import pytest

from rulesets.engine import Refusal


def only_the_gm_gets_past(table, reason, action, actor, **params):
    for seat in ("p1", "gm") if actor else ("gm",):
        with pytest.raises(Refusal, match=reason) as refused:
            table.do(action, actor, by=seat, **params)
        assert refused.value.overridable == (seat == "gm")
    events = table.do(action, actor, override=True, **params)
    assert "The GM overrides the rules." in [event.text for event in table.heard_by("p2")]
    return events


def test_the_gm_lets_someone_with_no_dice_roll_a_d4(table):
    table.hero("fighter")
    events = only_the_gm_gets_past(
        table, "no dice", "check", "Hero", skill="pick locks", target=4, dice=[4]
    )
    assert [die.sides for die in events[-1].rolls[0].dice] == [4]
    assert table.succeeded()


def test_the_gm_calls_on_someone_with_no_dice_who_then_rolls_for_themselves(table):
    table.hero("fighter")
    only_the_gm_gets_past(table, "no dice", "call-check", None, skill="pick locks", who=["Hero"])
    assert [die.sides for die in table.answer(by="p1", dice=[4])[0].rolls[0].dice] == [4]


def test_leadership_played_ahead_of_a_roll_shares_the_next_one(table):
    table.hero("fighter")
    table.ally()
    only_the_gm_gets_past(table, "after a roll|no card", "play-card", "Hero", card="Leadership")
    assert "Leadership" not in table.hand()
    table.succeed("climb", target=4)
    table.do("follow-lead", "Ally", by="p2")
    assert table.succeeded("Ally")
    assert table.effects == []


def test_the_gm_lets_possession_through_a_ward(table):
    table.hero("sorcerer")
    table.ally(profession="cleric")
    table.foe(target=1)
    table.play("Bless", "Ally", target="Ogre")
    table.rule()
    only_the_gm_gets_past(
        table, "Bless protects", "play-card", "Hero", card="Possession", target="Ogre"
    )
    table.rule()
    assert "Hero sleeps, and possesses Ogre" in table.effects


def test_the_gm_replaces_the_dice_of_animals_and_forms(table):
    table.hero("druid", "Animal Buddy")
    table.do("set-options", small_die=6, middling_die="d10")
    table.play("Become Bird", choice="small")
    table.play("Animal Buddy", choice="fight")
    assert (table.pool("violence"), table.pool("violence", using="animal")) == ([6], [10])
