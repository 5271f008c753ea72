"""Harm, dealing, scenes, secrets and the GM's own cards."""

import json

import pytest

from rulesets.card_rpg import ruleset
from rulesets.engine import Forbidden, Refusal
from rulesets.engine.files import CharacterFile, read_character
from rulesets.engine.offers import view_as_data
from rulesets.engine.rpg.cast import arrive


def test_a_third_injury_puts_you_out_of_this_scene(table):
    table.hero("fighter")
    table.do("damage", "Hero", amount=2)
    assert table.derived("Hero").status == "ok"
    assert table.do("deal-card", "Hero", card="injury")[-1].kind == "down"
    with pytest.raises(Refusal, match="out of the scene"):
        table.succeed("climb")
    table.do("end-scene")
    assert (table.derived("Hero").status, table.derived("Hero").injuries) == ("ok", 3)


def test_healing_an_injury_brings_you_back_into_the_scene(table):
    table.hero("fighter", "Injury", "Injury", "Injury")
    assert table.derived("Hero").status == "out"
    assert table.do("heal", "Hero")[-1].kind == "recover"


def test_the_dead_play_no_cards_and_their_light_goes_out(table):
    table.hero("paladin")
    table.play("Radiance")
    table.do("afflict", "Hero", kind="death")
    assert table.effects == []
    with pytest.raises(Refusal, match="Hero is dead"):
        table.play("Restoration")


def test_the_gm_can_override_a_ward(table):
    table.hero("fighter", "Lionheart Charm")
    with pytest.raises(Refusal, match="Lionheart Charm protects"):
        table.do("afflict", "Hero", kind="fear")
    assert table.do("afflict", "Hero", kind="fear", override=True)[0].kind == "override"
    assert table.afflictions() == ["fear"]


def test_resistance_works_once_and_the_power_is_still_spent(table):
    table.hero("sorcerer")
    table.foe(resistance=1)
    table.play("Elemental Blast")
    table.rule("resisted")
    assert (table.left(), table.hand("Ogre"), table["Hero"].data.spent) == (
        3, [], ["Elemental Blast"],
    )  # fmt: skip
    table.play("Possession", dice=[6, 6, 6])
    with pytest.raises(Refusal, match="has a Resistance card"):
        table.rule("resisted")


def test_one_foe_resisting_a_volley_does_not_shield_the_others(table):
    table.hero("hunter")
    table.foe("Boss", resistance=2)
    table.foe()
    table.play("Arrow Storm", dice=[20, 12])
    table.rule("resisted")
    assert (table.left("Boss"), table.hand("Boss"), table.left()) == (3, ["Resistance"], 2)


def test_players_cannot_tell_a_foes_numbers_or_resistance(table):
    def seen(**numbers):
        game = type(table)(ruleset)
        game.hero("fighter")
        game.foe(**numbers)
        game.do("call-check", skill="violence", target="Ogre")
        views = [view_as_data(game.view("p1"))]
        game.fail("violence")
        game.play("Blademaster")
        views.append(view_as_data(game.view("p1")))
        game.rule()
        return views, [event.told() for event in game.heard_by("p1")]

    assert seen(target=4, successes=2) == seen(target=9, successes=5, resistance=2)


def test_no_card_is_aimed_at_a_hidden_foe(table):
    table.hero("paladin")
    table.foe(hidden=True)
    with pytest.raises(Refusal, match="no such character"):
        table.play("Holy Smite", target="Ogre")
    with pytest.raises(Refusal, match="Reveal them first"):
        table.do("call-check", skill="violence", target="Ogre")
    table.play("Holy Smite")
    assert table.asked == []


def test_items_change_hands_and_powers_do_not(table):
    table.hero("fighter", "Cloak of Dusk", "Elf")
    table.ally()
    for power in ("Blademaster", "Elf"):
        with pytest.raises(Refusal, match="Only items"):
            table.do("give-card", "Hero", by="p1", card=power, target="Ally")
    table.do("give-card", "Hero", by="p1", card="cloak of dusk", target="Ally")
    assert (table.pool("stealth"), table.pool("stealth", "Ally")) == ([6], [6, 8])


def test_a_friends_penny_can_still_rescue_a_roll(table):
    table.hero("fighter")
    table.ally("Lucky Penny")
    table.fail("swim")
    table.do("give-card", "Ally", by="p2", card="Lucky Penny", target="Hero")
    table.answer(by="p1", card="Lucky Penny")
    assert table.succeeded()


def test_the_gm_deals_takes_and_returns_cards(table):
    table.hero("rogue")
    with pytest.raises(Forbidden):
        table.do("deal-card", "Hero", by="p1", card="Lucky Penny")
    assert table.do("deal-card", "Hero", card="Lucky Penny")[0].kind == "loot"
    table.do("take-card", "Hero", card="Lucky Penny")
    table.do("take-card", "Hero", card="Master Thief")
    assert table.hand() == ["Rogue", "Know a Guy", "Wind in the Trees"]
    table.do("return-card", "Hero", card="Master Thief")
    assert "Master Thief" in table.hand()


@pytest.mark.parametrize(("option", "back"), [("adventure", False), ("session", True)])
def test_spent_cards_come_back_with_the_adventure_or_by_option_the_session(table, option, back):
    table.hero("wizard", "Healing Draught")
    table.do("set-options", cards_return=option)
    table.play("Teleport")
    table.play("Healing Draught")
    table.do("end-scene")
    assert "Teleport" not in table.hand()
    table.do("end-session")
    assert ("Teleport" in table.hand()) is back
    table.do("end-adventure")
    assert table.hand() == ["Wizard", "Divination", "Grow or Shrink", "Teleport"]


def test_whoever_leaves_takes_their_powers_with_them(table):
    table.hero("sorcerer")
    table.ally()
    table.play("Possession", target="Ally", dice=[6, 6, 6])
    table.do("archive", "Hero")
    assert (table.effects, table.afflictions("Ally")) == ([], [])


def test_edited_dice_hold_for_everyone_of_that_profession_at_this_table(table):
    table.hero("wizard")
    table.do("edit-dice", profession="Wizard", pools={"Pick Locks": "2d6", "climb": "none"})
    table.ally()
    for wizard in ("Hero", "Ally"):
        dice = table.derived(wizard).dice
        assert (dice["pick locks"], dice["climb"]) == ([6, 6], [])
    table.do("edit", "Ally", profession="fighter")
    assert table.pool("climb", "Ally") == [6, 8]
    table.do("edit-dice", profession="wizard", reset=True)
    assert table.pool("climb") == [4]


def test_a_character_takes_custom_cards_to_another_table_but_not_its_dice_or_notes(table):
    table.hero("wizard")
    table.do("edit-dice", profession="wizard", pools={"climb": "d12"})
    table.do("make-card", name="Frog Ring", rescues=["jump"], note="It is cursed.")
    assert "Frog Ring" not in json.dumps(view_as_data(table.view("p1")))
    table.do("deal-card", "Hero", card="frog ring")
    table.do("delete-card", card="Frog Ring")
    text = CharacterFile(ruleset, table["Hero"]).as_text()
    assert "cursed" not in text

    elsewhere, traveller = type(table)(ruleset), read_character(text.encode()).character
    elsewhere.arrange(lambda play: arrive(play, traveller, id="Hero", owner="p1"))
    elsewhere.fail("jump")
    elsewhere.play("Frog Ring")
    assert elsewhere.succeeded()
    assert elsewhere.pool("climb") == [4]


def test_a_gms_card_replaces_a_house_card_in_every_hand_but_never_a_power(table):
    table.hero("wizard", "Spider Gloves")
    table.do("make-card", name="spider gloves", use="held", boosts=["climb"], die="d12")
    assert table.pool("climb") == [4, 12]
    table.do("delete-card", card="Spider Gloves")
    assert table.pool("climb") == [4, 8]
    with pytest.raises(Refusal, match="game’s own cards"):
        table.do("make-card", name="Frenzy")


def test_a_custom_status_is_cured_by_its_kind(table):
    table.hero("paladin")
    table.do("make-card", name="Hiccups", kind="status", affliction="illness")
    table.do("deal-card", "Hero", card="Hiccups")
    table.play("Restoration")
    assert "Hiccups" not in table.hand()


def test_a_change_of_profession_forgets_its_spent_powers(table):
    table.hero("rogue", spent=["Know a Guy", "Master Thief"])
    table.do("edit", "Hero", profession="performer")
    assert table.hand() == ["Performer", "Enchanting Performance", "Illusion"]


def test_a_spent_card_from_another_table_can_be_redesigned_here(table):
    table.hero("wizard", {"name": "frog ring", "custom": {}}, spent=["frog ring"])
    table.fail("jump")
    table.do("make-card", name="Frog Ring", rescues=["jump"])
    assert (table["Hero"].data.spent, table.asked) == (["Frog Ring"], [])


def test_an_elf_whose_power_is_spent_is_still_an_elf(table):
    table.hero("wizard", "Elf", spent=["Elf"])
    assert table.view().characters["Hero"].summary == "Elf Wizard"
