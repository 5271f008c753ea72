import json
from dataclasses import replace

import pytest

from rulesets.d20_basic import ruleset
from rulesets.d20_basic.printing import printed_sheet
from rulesets.engine import Forbidden, Malformed, Refusal, Request, things
from rulesets.engine.conformance import assert_conforms
from rulesets.engine.files import CharacterFile, read_character
from rulesets.engine.layout import Ticks
from rulesets.engine.rpg.cast import arrive
from rulesets.engine.things.screen import uses_part
from tests.rulesets.d20_basic.armory import (
    BITE,
    BOLT,
    CLAW,
    CURE,
    FIREBALL,
    RING,
    SPEAR,
    WAND,
    fight,
    table_with,
)


def chances(table, name, look=None, seat="gm"):
    view = table.view(seat)
    buttons = uses_part(view, view.characters["Ann"], look or {})["buttons"]
    button = next(one for one in buttons if one["name"] == name)
    return {one["name"]: one["chance"] for one in button["targets"]}


def test_a_plus_one_spear_adds_to_its_own_attack_and_no_other():
    table = table_with(SPEAR, BOLT)
    hit = table.do("use-thing", "Ann", thing="spear +1", target="Orc", dice=[8, 4])[0]
    assert hit.rolls[0].arithmetic == "8 + level 3 + STR 2 + Spear +1: 1"
    assert table["Orc"].data.hp == 15
    assert chances(table, "Spear +1")["Orc"] == "65%"  # 8 or more
    assert chances(table, "Fire bolt")["Orc"] == "65%"  # level 3 + INT 3
    assert table.derived("Ann").melee == 5


def test_a_thing_can_be_named_as_the_weapon_of_an_attack():
    table = table_with(SPEAR)
    table.do("attack", "Ann", target="Orc", weapon="Spear +1", dice=[8, 4])
    assert table["Orc"].data.hp == 15


def test_a_ring_adds_to_armor_until_it_is_taken_off():
    table = table_with(RING)
    table.do("buy", "Ann", item="heavy-armor")
    assert (
        table.derived("Ann").explain["defense"] == "10 + level 3 + armor 3 + Ring of protection 1"
    )
    table.do("equip-thing", "Ann", thing="ring-of-protection", equipped=False, by="p1")
    assert table.derived("Ann").defense == 16


def test_a_custom_items_attack_and_defense_add_to_the_rules_own():
    table = table_with()
    table.do("buy", "Ann", item="heavy-armor")
    table.do("add-item", "Ann", name="Ring", effect={"defense": 1})
    table.do("add-item", "Ann", name="Spear", effect={"damage": "1d6", "attack": 1})
    assert table.derived("Ann").defense == 16
    table.do("switch", "Ann", item="Ring")
    table.do("switch", "Ann", item="Spear")
    assert table.derived("Ann").defense == 17
    assert table.do("attack", "Ann", target="Orc", dice=[8, 1])[0].rolls[0].total == 14


def test_a_fire_bolt_needs_no_ammunition_and_a_bow_does():
    table = table_with(BOLT, {"name": "Elf bow", "use": {"attack": "shot", "damage": "1d8"}})
    table.do("use-thing", "Ann", thing="Fire bolt", target="Orc", dice=[10, 7], by="p1")
    assert table["Orc"].data.hp == 13
    with pytest.raises(Refusal, match="no ammunition"):
        table.do("use-thing", "Ann", thing="Elf bow", target="Orc", by="p1")


def test_a_healing_spell_wakes_the_dying_and_comes_back_after_a_rest():
    table = table_with(CURE)
    table.do("damage", "Bo", amount=14)
    told = table.do("use-thing", "Ann", thing="Cure wounds", target="Bo", dice=[5], by="p1")
    assert told[0].text == "Ann uses Cure wounds on Bo."
    assert table["Bo"].data.hp == 3
    with pytest.raises(Refusal, match="no uses left"):
        table.do("use-thing", "Ann", thing="Cure wounds", by="p1")
    table.do("rest", "Ann")
    assert table["Ann"].things[0].left == 1


def test_a_wands_charges_are_spent_for_good():
    table = table_with(WAND)
    for _ in range(3):
        table.do("use-thing", "Ann", thing="wand", target="Orc", dice=[1], by="p1")
    table.do("rest", "Ann")
    assert (table["Orc"].data.hp, table["Ann"].things[0].left) == (14, 0)


def test_potions_stack_and_are_gone_once_drunk():
    potion = {"name": "Tonic", "uses": 1, "use": {"targets": "self", "healing": 2, "quick": True}}
    table = table_with(potion, potion)
    table.do("use-thing", "Ann", thing="tonic")
    assert [(one.quantity, one.left) for one in table["Ann"].things] == [(1, 1)]
    table.do("use-thing", "Ann", thing="tonic")
    assert table["Ann"].things == []


def test_a_scenes_uses_come_back_when_the_fight_ends_and_a_rests_do_not():
    table = fight(table_with(CURE, {**WAND, "recharge": "scene"}))
    table.do("use-thing", "Ann", thing="wand", target="Orc")
    table.do("use-thing", "Ann", thing="cure-wounds")
    table.do("end-fight")
    assert [one.left for one in table["Ann"].things] == [0, 3]


def test_a_fireball_is_rolled_once_and_halved_for_those_who_save():
    table = table_with(FIREBALL)
    assert chances(table, "Fireball")["Orc"] == "60%"  # with +1, it fails on 12 or less
    table.do("use-thing", "Ann", thing="fireball", targets=["Orc", "Ogre"], dice=[3, 4, 4, 12, 13])
    assert (table["Orc"].data.hp, table["Ogre"].data.hp) == (9, 15)


def test_a_use_waits_for_real_dice_and_is_spent_once():
    table = fight(table_with({**FIREBALL, "uses": 2}))
    table.do("use-thing", "Ann", thing="fireball", targets=["Orc", "Ogre"], dice=[3, 4, 4])
    assert table["Ann"].things[0].left == 2
    table.answer(faces=[12])
    table.answer(faces=[13])
    assert (table["Orc"].data.hp, table["Ogre"].data.hp, table["Ann"].things[0].left) == (9, 15, 1)
    assert table.game.fight.turns[0].spent == ["major"]


def test_players_learn_nothing_of_a_hidden_target_or_a_foes_things():
    table = table_with(FIREBALL)
    table.do("mark", "Ogre", hidden=True)
    table.do("give-thing", "Orc", thing={**RING, "name": "Secret ring"})
    table.log.clear()
    table.do("use-thing", "Ann", thing="fireball", targets=["Orc", "Ogre"])
    heard = json.dumps([event.told() for event in table.heard_by("p1")])
    assert "Orc" in heard and "Ogre" not in heard and "Secret" not in heard
    assert table.view("p1").characters["Orc"].things == ()
    assert chances(table, "Fireball", seat="p1") == {"Orc": "", "Ann": "50%", "Bo": "50%"}


def test_a_conditions_bonus_lasts_as_long_as_it_does():
    ward = {"name": "Warded", "rounds": 1, "bonuses": {"defense": 4}}
    table = fight(table_with({"name": "Ward", "kind": "ability", "use": {"condition": ward}}))
    table.do("use-thing", "Ann", thing="ward", target="Bo", by="p1")
    for _ in range(4):
        assert table.derived("Bo").defense == 17
        table.do("next-turn")
    assert table.derived("Bo").defense == 13


def test_claws_and_a_bite_are_one_turns_work():
    table = fight(table_with(CLAW, BITE))
    table.do(
        "use-thing", "Ann", thing="claw", targets=["Orc", "Ogre"], by="p1", dice=[15, 2, 15, 3]
    )
    table.do("use-thing", "Ann", thing="bite", target="Orc", by="p1", dice=[15, 8])
    assert (table["Orc"].data.hp, table["Ogre"].data.hp) == (10, 17)
    with pytest.raises(Refusal, match="major action"):
        table.do("use-thing", "Ann", thing="bite", target="Orc", by="p1")
    table.do("move", "Ann", by="p1")


def test_things_share_two_hands_and_one_armor_with_the_shops_goods():
    table = table_with()
    table.do("buy", "Ann", item="heavy-weapon")
    table.do("buy", "Ann", item="light-armor")
    table.do("give-thing", "Ann", thing={**SPEAR, "slot": "one-hand"})
    table.do(
        "give-thing", "Ann", thing={"name": "Mithril", "slot": "armor", "bonuses": {"defense": 4}}
    )
    assert table.derived("Ann").defense == 14
    for name in ("Spear +1", "Mithril"):
        table.do("equip-thing", "Ann", thing=name, by="p1")
    assert (table["Ann"].data.equipped, table.derived("Ann").defense) == ([], 17)
    table.do("switch", "Ann", item="heavy-weapon")
    assert [one.equipped for one in table["Ann"].things] == [False, True]


def test_a_bonus_to_maximum_hp_leaves_the_damage_taken_as_it_was():
    table = table_with({"name": "Amulet", "bonuses": {"max_hp": 5}})
    table.do("damage", "Ann", amount=2)
    assert table.derived("Ann").explain["max_hp"] == "(4) × level 3 + Amulet 5"
    table.do("hand-thing", "Ann", thing="amulet", target="Bo", by="p1")
    assert [(table.derived(one).hp, table.derived(one).max_hp) for one in ("Ann", "Bo")] == [
        (10, 12),
        (17, 17),
    ]


def test_a_player_writes_down_rope_but_cannot_enchant_it():
    table = table_with()
    table.do("add-gear", "Ann", name="Rope", by="p1")
    table.do("edit-thing", "Ann", thing="rope", changes={"name": "Silk rope"}, by="p1")
    assert [one.name for one in table["Ann"].things] == ["Silk rope"]
    with pytest.raises(Forbidden):
        table.do("edit-thing", "Ann", thing="rope", changes={"bonuses": {"attack": 5}}, by="p1")
    with pytest.raises(Forbidden):
        table.do("give-thing", "Ann", thing=RING, by="p1")


@pytest.mark.parametrize(
    ("fault", "field"),
    [
        ({"bonuses": {"luck": 1}}, "thing.bonuses.luck"),
        ({"use": {"damage": "lots"}}, "thing.use.damage"),
        ({"use": {"save": "fortitude"}}, "thing.use.save"),
        ({"recharge": "rest"}, "thing.uses"),
        ({"uses": 0}, "thing.uses"),
    ],
)
def test_a_bad_value_is_refused_by_its_field(fault, field):
    with pytest.raises(Malformed) as refused:
        table_with({"name": "Odd", **fault})
    assert refused.value.field == field


def test_things_travel_in_a_character_file():
    table = table_with(WAND, {"name": "Cursed", "kind": "condition", "bonuses": {"defense": -2}})
    table.do("use-thing", "Ann", thing="wand", target="Orc")
    file = read_character(CharacterFile(ruleset, table["Ann"]).as_text().encode())
    elsewhere = table_with()
    elsewhere.arrange(lambda play: arrive(play, file.character, id="Twin"))
    assert (elsewhere["Twin"].things[0].left, elsewhere.derived("Twin").defense) == (2, 11)


def test_a_thing_describes_itself_and_makes_a_card():
    rules = ruleset.thing_rules
    assert things.describe(rules, things.read_thing(rules, FIREBALL)) == (
        "On several targets: 3d6 damage; Dexterity save against 14 for half."
    )
    card = things.as_card(rules, things.read_thing(rules, WAND))
    assert (card.text, card.after) == ("On one target: 1d4+1 damage.\n[ ] [ ] [ ]", "3 uses")


def test_a_card_and_the_printed_sheet_tick_the_same_charges():
    rules = ruleset.thing_rules
    wand = things.read_thing(rules, WAND).model_copy(update={"used": 1})
    (panel,) = things.printed(rules, [wand])
    assert panel.blocks[0].rows[0][-1] == Ticks(3, 1)
    assert things.as_card(rules, wand).text.endswith("\n[x] [ ] [ ]")
    assert things.as_card(rules, wand, pencil=True).text.endswith("\n[ ] [ ] [ ]")


def test_the_printed_sheet_marks_what_is_in_use_and_invents_no_range():
    table = table_with(RING, BOLT)
    ring, rules = table["Ann"].things[0], ruleset.thing_rules
    both = [ring.model_copy(update={"equipped": worn}) for worn in (True, False)]
    (panel,) = things.printed(rules, both)
    assert [row[0] for row in panel.blocks[0].rows] == [Ticks(1, n, changes=False) for n in (1, 0)]
    page = repr(printed_sheet(table["Ann"]))
    assert "Fire bolt" in page and "100 ft" not in page


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.soak
def test_the_game_keeps_the_contract_with_things_and_every_house_rule(seed):
    curse = {"name": "Frail", "rounds": 2, "bonuses": {"max_hp": -2, "defense": -1}}
    hex_ = {"name": "Hex", "kind": "ability", "use": {"save": "wis", "condition": curse}}
    kit = [{**SPEAR, "slot": "two-hands"}, RING, WAND, CURE, FIREBALL, CLAW, BITE, hex_]

    def equip(play, character):
        for thing in kit:
            things.give(play, character, things.read_thing(ruleset.thing_rules, thing))
        ruleset.character_rules.on_arrive(play, character)

    rules = {name: True for name, value in ruleset.options() if value is False}
    demo = [Request(action="set-options", params={**rules, "bonus_hp": 3}), *ruleset.demo]
    armed = replace(ruleset, characters=replace(ruleset.characters, on_arrive=equip), demo=demo)
    assert_conforms(armed, games=2, moves=70, seed=10 * seed)
