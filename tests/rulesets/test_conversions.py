"""Each RPG takes other games' monsters, saves, traps and coins in its own terms."""

from dataclasses import replace

import pytest

from rulesets.engine import Dice, Malformed, conversion
from rulesets.engine.bestiary import read_bestiary
from rulesets.engine.files import random_character
from rulesets.engine.forecast import Skirmish
from rulesets.engine.foreign import Check, Harm, Treasure
from rulesets.engine.registry import get_ruleset
from rulesets.engine.rpg.foe_kinds import Handful
from rulesets.engine.rpg.foes import add_handful
from rulesets.engine.simulation import play_out
from rulesets.engine.testing import MemoryTable
from tests.stat_blocks import DRAKE, GHOUL, GOBLINS, OGRES

WITH_FIGHTS = ["d20-basic", "d20-adventure", "super-clash-mini"]
RPGS = [*WITH_FIGHTS, "card-rpg", "deeds-and-doers"]
DEX_13 = Check("DC 13 Dex save", "dex", dc=13, source="5e")
POISON = Check("save vs poison", against="poison", source="bx")
BLADE = Harm("2d6 damage", "2d6", "bx")


def foe(game, text):
    (converted,) = read_bestiary(get_ruleset(game), text)
    return converted.file.character


def forecast(game, text, heroes, parties=12, runs=40):
    """Over several random parties: the share of fights won, and how many heroes fall in one."""
    ruleset, dice, wins, fallen = get_ruleset(game), Dice(1), 0, 0
    enemy = foe(game, text).model_copy(update={"id": "foe"})
    for _ in range(parties):
        party = [
            random_character(ruleset, dice).model_copy(update={"id": str(n)}) for n in range(heroes)
        ]
        skirmish = Skirmish(party, [enemy], ruleset.options())
        tally = play_out(ruleset.fights.tactics, skirmish, runs, dice)
        wins, fallen = wins + tally.wins, fallen + sum(tally.fell)
    return wins / parties / runs, fallen / parties / runs


@pytest.mark.parametrize("game", WITH_FIGHTS)
@pytest.mark.parametrize("source", GOBLINS)
def test_a_goblin_is_a_fair_match_for_a_new_hero(game, source):
    assert 0.4 <= forecast(game, GOBLINS[source], 1)[0] < 0.9


@pytest.mark.parametrize("game", WITH_FIGHTS)
@pytest.mark.parametrize("source", OGRES)
def test_an_ogre_is_a_danger_to_four(game, source):
    won, fallen = forecast(game, OGRES[source], 4)
    assert 0.25 <= won < 0.9
    assert fallen >= 1


@pytest.mark.parametrize("source", GOBLINS)
def test_in_the_card_rpg_they_are_the_starter_goblin_and_ogre(source):
    goblin, ogre = (foe("card-rpg", one[source]).data.foe for one in (GOBLINS, OGRES))
    assert (goblin.target, goblin.successes) == (4, 1)
    assert (ogre.target, ogre.successes) == (6, 3)


@pytest.mark.parametrize("source", GOBLINS)
def test_in_deeds_and_doers_the_threat_is_in_words(source):
    assert "fair match for one" in foe("deeds-and-doers", GOBLINS[source]).data.description
    assert "danger to four" in foe("deeds-and-doers", OGRES[source]).data.description


@pytest.mark.parametrize("game", RPGS)
def test_attacks_and_abilities_become_things(game):
    told = {one.name: one.description for one in foe(game, GHOUL).things}
    assert "Paralysis" in told["Claw"]
    assert "Bite" in told
    assert told["Paralysis"] == "Whoever is clawed goes stiff for an hour."


def test_a_d20_basic_foe_follows_the_stated_rule():
    ghoul = foe("d20-basic", GHOUL)
    fixed, (claw, bite, _, morale) = ghoul.data.fixed, ghoul.things
    assert (ghoul.data.level, fixed.max_hp, fixed.defense, fixed.attack) == (2, 13, 13, 4)
    assert (claw.use.times, claw.use.damage, claw.use.together) == (2, "1d3", True)
    assert (bite.use.together, morale.bonuses) == (True, {"morale": 2})


def test_a_breath_is_a_save_for_several_that_comes_back():
    bile = foe("d20-basic", DRAKE).things[-1]
    assert (bile.uses, bile.recharge, bile.use.targets) == (1, "scene", "several")
    assert (bile.use.save, bile.use.difficulty, bile.use.damage) == ("dex", 12, "2d6")


@pytest.mark.parametrize(
    ("game", "dodging", "enduring", "harm"),
    [
        ("d20-basic", "Dexterity against 13", "Constitution against 13", "2d6 damage"),
        ("d20-adventure", "Skill test", "Fighting test", "4d6 damage"),
        ("super-clash-mini", "Grace (hard)", "Force (hard)", "1 damage"),
        ("card-rpg", "Jump, tricky", "Survival, tricky", "an Injury"),
        ("deeds-and-doers", "A deed: be quick and nimble", "A deed: endure it", "badly hurt"),
    ],
)
def test_a_trap_is_called_and_hurts_only_those_who_failed(game, dodging, enduring, harm):
    ruleset = get_ruleset(game)
    assert conversion.convert_check(ruleset, DEX_13).words == dodging
    assert conversion.convert_check(ruleset, POISON).words == enduring
    assert conversion.convert_harm(ruleset, BLADE).words == harm
    table = MemoryTable(ruleset)
    table.add("Ada", owner="p1")
    table.add("Bo", owner="p2")
    dice = {"expression": "2d6"} if game == "deeds-and-doers" else {}
    table.arrange(lambda play: conversion.call_check(play, DEX_13, BLADE, **dice))
    assert [one.character for one in table.game.calls[0].answers] == ["Ada", "Bo"]
    table.do("stop-waiting", call=table.game.calls[0].id)
    before = table.game.model_copy(deep=True)
    table.arrange(lambda play: conversion.deal_harm(play, BLADE, [play.character("Ada")]))
    assert table["Bo"] == before.characters["Bo"]
    assert table["Ada"] != before.characters["Ada"] or table.game.prompts


@pytest.mark.parametrize("failed", [["Ada"], []])
def test_those_who_save_for_half_take_half_of_the_same_roll(failed):
    table = MemoryTable(get_ruleset("d20-basic"))
    for name in ("Ada", "Bo"):
        table.add(name, {"level": 10})
    fire = Harm("8d6 fire", "8d6", "5e", half_on_success=True)
    table.arrange(
        lambda play: conversion.deal_harm(
            play, fire, [play.character(one) for one in failed], [play.character("Bo")]
        )
    )
    whole, half = (40 - table[name].data.hp for name in ("Ada", "Bo"))
    assert 2 <= half <= 12
    assert half == whole // 2 or not failed


@pytest.mark.parametrize(("source", "dice"), [("5e", "1d6"), ("bx", "2d6"), (None, "2d6")])
def test_trap_damage_is_converted_only_where_its_game_is_known(source, dice):
    step = conversion.convert_harm(get_ruleset("d20-basic"), replace(BLADE, source=source))
    assert step.params == {"amount": dice}


def test_d20_basic_has_only_silver_and_a_magic_sword_works():
    found = Treasure("", {"gp": 3, "sp": 4, "cp": 50, "pp": 1}, [("+1 sword", 1)], "5e")
    loot = conversion.convert_treasure(get_ruleset("d20-basic"), found)
    assert (loot.money, loot.words) == (139, "139 sp, +1 sword")
    assert loot.things[0].bonuses == {"attack": 1, "damage": 1}


@pytest.mark.parametrize("game", RPGS[1:])
def test_a_game_with_no_money_keeps_coins_as_they_were_found(game):
    loot = conversion.convert_treasure(get_ruleset(game), Treasure("", {"gp": 30}, [("rope", 1)]))
    assert (loot.money, loot.words) == (0, "Gold pieces × 30, Rope")


def test_a_ruleset_that_says_nothing_of_adventures_has_no_buttons_and_says_why():
    silent = replace(get_ruleset("d20-basic"), adventures=None)
    assert conversion.convert_check(silent, DEX_13) is None
    assert conversion.convert_treasure(silent, Treasure("")) is None
    with pytest.raises(Malformed, match="does not say how"):
        read_bestiary(silent, GHOUL)


@pytest.mark.parametrize("game", RPGS[:4])
def test_every_attack_and_breath_can_be_used_at_the_table(game):
    ruleset = get_ruleset(game)
    (drake,) = read_bestiary(ruleset, DRAKE)
    usable = [one for one in drake.file.character.things if one.use]
    assert [one.name for one in usable] == ["Bite", "Claw", "Bile (Recharge 5–6)"]
    for thing in usable:
        table = MemoryTable(ruleset)
        table.add("Ada", owner="p1")
        table.arrange(lambda play: add_handful(play, Handful(drake.file, 1, False)))
        actor = next(key for key in table.game.characters if key != "Ada")
        events = table.do("use-thing", actor, thing=thing.name, targets=["Ada"])
        assert any("Ada" in one.text for one in events)


def test_the_ruling_gives_the_numbers_that_a_5e_foe_is_converted_from():
    ogre = "Ogre\nArmor Class 11\nHit Points 59 (7d10 + 21)\nChallenge 2\nActions\n"
    ogre += "Club. Melee Weapon Attack: +6 to hit. Hit: 13 (2d8 + 4) damage."
    fifth, old = (read_bestiary(get_ruleset("d20-basic"), text)[0].file for text in (ogre, GHOUL))
    assert "21 HP, 4.5 hit dice, AC 11 and +3 to hit" in conversion.rule_in_words(fifth)
    assert conversion.rule_in_words(old) == conversion.rules_of(old.ruleset).rule
