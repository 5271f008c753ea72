import pytest

from rulesets.engine import Refusal


def test_no_arrow_flies_after_no_more_shots(table):
    table.hero("hunter")
    for name in ("Ogre", "Imp", "Rat"):
        table.foe(name)
    table.play("Arrow Storm", targets=["Ogre", "", "Rat"], dice=[20])
    assert [one.text for one in table.heard_by("gm") if one.kind == "shot"] == ["Shot 1 hits Ogre."]


def test_a_name_that_two_foes_share_picks_neither(table):
    table.hero("fighter")
    table.foe("Ogre")
    table.foe("Imp")
    table.arrange(
        lambda play: [
            setattr(one, "name", "Troll") for one in play.game.characters.values() if one.npc
        ]
    )
    with pytest.raises(Refusal, match="Several here are called Troll"):
        table.do("attack", "Hero", by="p1", target="Troll")


def test_a_power_is_not_aimed_at_a_bystander_unasked(table):
    table.hero("paladin")
    table.foe("Innkeeper", side="neutral")
    table.foe("Ogre")
    table.play("Holy Smite")
    assert table.game.prompts[0].data["targets"] == ["Ogre"]


def test_the_dead_hand_nothing_over(table):
    table.hero("fighter", {"name": "Frog Ring", "custom": {}}, "death")
    table.ally()
    with pytest.raises(Refusal, match="Hero is dead"):
        table.do("give-card", "Hero", by="p1", card="Frog Ring", target="Ally")


def test_successes_against_a_foe_can_be_rolled(table):
    table.foe()
    table.do("damage", "Ogre", amount="1d4", dice=[2])
    assert table.left() == 1
