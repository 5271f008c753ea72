"""Things and house rules. A bonus helps, so it lowers the number to reach."""

import pytest

from rulesets.d20_adventure import printing, ruleset
from rulesets.engine import Dice, Refusal
from rulesets.engine.forecast import Skirmish
from rulesets.engine.simulation import left_out, play_out
from rulesets.engine.things.screen import uses_part

SPEAR = {
    "name": "Sun spear",
    "bonuses": {"attack": 2, "damage": 1},
    "use": {"attack": "fighting", "damage": "d8"},
}
BLAST = {
    "name": "Blast",
    "kind": "ability",
    "uses": 1,
    "recharge": "rest",
    "use": {"targets": "several", "save": "skill", "damage": "heavy"},
}


def claw(name, times=1):
    use = {"attack": "fighting", "damage": "light", "times": times, "together": True}
    return {"name": name, "kind": "ability", "use": use}


def parts(table, who="Ansa", **look):
    view = table.view()
    return ruleset.screens.sheet(view, view.characters[who], look)


def button(table, who="Ansa", seat="gm"):
    view = table.view(seat)
    return uses_part(view, view.characters[who], {})["buttons"][0]


def skirmish(table):
    everyone = table.game.characters.values()
    sides = ([one for one in everyone if one.npc == npc] for npc in (False, True))
    return Skirmish(*sides, table.game.options)


def wins(table):
    return play_out(ruleset.fights.tactics, skirmish(table), 600, Dice(1)).chance


def test_a_bonus_lowers_the_number_and_explains_itself_on_screen_and_paper(table):
    table.do("give-thing", "Ansa", thing={"name": "Ring", "bonuses": {"Skill": 2, "max_hp": 3}})
    derived = table.derived("Ansa")
    assert derived.explain["skill"] == "6 + placed 4 − Ring 2"
    assert (derived.hp, derived.max_hp, derived.explain["max_hp"]) == (15, 15, "12 + Ring 3")
    assert printing.printed_sheet(table["Ansa"]).blocks[0].stats[1].value == "8+"
    assert table.do("check", "Ansa", roll="skill", dice=[8])[0].data["success"]
    table.do("drop-thing", "Ansa", thing="Ring")
    assert (table["Ansa"].data.hp, table["Ansa"].data.max_hp) == (12, 12)


def test_a_spears_bonuses_are_its_own_and_its_hit_waits(table, add_foe):
    add_foe(challenge=1)
    table.do("give-thing", "Ansa", thing=SPEAR)
    assert button(table)["targets"][0]["chance"] == "65%"  # 9 − 2 + 1 is 8+
    assert button(table, seat="p1")["targets"][0]["chance"] == ""
    assert parts(table)["attacks"]["number"] == 9
    table.do("use-thing", "Ansa", by="p1", thing="Sun spear", target="Bandit", dice=[8])
    assert table["Bandit"].data.hp == 6
    table.do("deal-damage", dice=[3])
    assert table["Bandit"].data.hp == 2


def test_a_save_halves_a_blast_whose_use_comes_back_with_a_rest(table, add_foe):
    foes = [add_foe(name, max_hp=20, skill=11) for name in ("One", "Two")]
    table.do("give-thing", "Berrin", thing=BLAST)
    assert button(table, "Berrin")["targets"][0]["chance"] == "50%"
    table.do("use-thing", "Berrin", thing="Blast", targets=foes, dice=[11, 10])
    table.do("deal-damage", dice=[9, 9])
    assert [table[one].data.hp for one in foes] == [16, 11]
    with pytest.raises(Refusal, match="no uses left"):
        table.do("use-thing", "Berrin", by="p2", thing="Blast", targets=foes)
    table.do("rest")
    assert table["Berrin"].things[0].left == 1


def test_a_condition_goes_with_the_hit_that_is_cancelled(table, add_foe):
    use = {"attack": "fighting", "damage": "light", "condition": {"name": "Venom"}}
    table.do("give-thing", add_foe(), thing={"name": "Bite", "kind": "ability", "use": use})
    table.do("use-thing", "Bandit", thing="Bite", target="Ansa", dice=[20])
    assert [one.name for one in table["Ansa"].conditions] == ["Venom"]
    table.do("allow-save")
    table.answer(by="p1", dice=[20])
    assert not table["Ansa"].conditions


def test_attacks_that_go_together_share_a_turn_once_each(fight):
    for thing in claw("Claw", 2), claw("Bite"):
        fight.do("give-thing", "Ansa", thing=thing)
    for name, dice in ("Claw", [20, 20]), ("Bite", [20]):
        fight.do("use-thing", "Ansa", by="p1", thing=name, target="Bandit", dice=dice)
    assert len(fight.game.state.hits) == 3
    with pytest.raises(Refusal, match="already acted"):
        fight.do("use-thing", "Ansa", by="p1", thing="Bite", target="Bandit")


def test_a_magic_attack_can_be_bungled_as_a_spell_can(table, add_foe):
    table.do("give-thing", "Berrin", thing={"name": "Bolt", "use": {"attack": "magic"}})
    table.do("use-thing", "Berrin", thing="Bolt", target=add_foe(), dice=[1])
    assert [one.kind for one in table.game.prompts] == ["mishap"]


def test_counted_gear_is_a_plain_thing(table):
    table.do("add-gear", "Ansa", by="p1", name="Torch", quantity=6)
    assert [(one.quantity, one.is_plain) for one in table["Ansa"].things] == [(6, True)]


def test_a_critical_hit_always_lands_and_a_fumble_hits_back(table, add_foe):
    add_foe(max_hp=30)
    table.do("set-options", critical_hits=True, fumbles=True)
    for modifier, chance in ("15", "5%"), ("-15", "95%"):
        assert parts(table, modifier=modifier)["attacks"]["targets"][0]["odds"]["chance"] == chance
    table.do("attack", "Ansa", target="Bandit", modifier=15, dice=[20])
    table.do("attack", "Ansa", target="Bandit", modifier=-15, dice=[1])
    table.do("deal-damage", dice=[8, 7, 4])
    assert (table["Bandit"].data.hp, table["Ansa"].data.hp) == (15, 8)


@pytest.mark.parametrize(("edge", "chance"), [("advantage", 84), ("disadvantage", 36)])
def test_advantage_is_two_d20s(table, edge, chance):
    with pytest.raises(Refusal, match="house rule"):
        table.do("check", "Ansa", edge=edge)
    table.do("set-options", advantage=True)
    assert parts(table, edge=edge)["tests"]["rolls"][0]["chance"] == f"{chance}%"
    [event] = table.do("check", "Ansa", roll="fighting", edge=edge, dice=[8, 9])
    assert event.data["success"] == (edge == "advantage")


def test_new_characters_follow_the_house_rules(table):
    table.do("set-options", bonus_hp=5, scores="4d6kl3")
    table.do("create-character", name="Cale", dice=[1, 1, 6, 2, 3, 1])
    *_, cale = table.game.characters.values()
    assert (cale.data.hp, cale.data.creation.dice) == (13, [2, 3, 1])
    assert table.derived(cale.id).explain["max_hp"] == "8 + house rule 5"


def test_xp_brings_levels(table):
    with pytest.raises(Refusal, match="house rule"):
        table.do("award-xp", amount=1)
    table.do("set-options", levels_by_xp=True)
    table.do("award-xp", amount=29)
    table.do("award-xp", "Ansa", amount=1)
    assert [table[name].data.level for name in ("Ansa", "Berrin")] == [2, 1]


def test_a_forecast_plays_named_attacks_and_says_what_it_leaves_out(table, add_foe):
    add_foe(max_hp=24)
    plain = wins(table)
    for thing in claw("Claw", 6), claw("Bite", 2), BLAST:
        table.do("give-thing", "Bandit", thing=thing)
    assert wins(table) < plain - 0.3
    assert left_out(ruleset.fights.tactics, skirmish(table)) == ["Blast"]


def test_a_forecast_obeys_morale(table, add_foe):
    for number in range(4):
        add_foe(f"Bandit {number}")
    plain = wins(table)
    table.do("set-options", morale=True)
    assert wins(table) > plain + 0.05


def test_each_seat_is_told_once_of_a_hidden_foes_hit(table, add_foe):
    add_foe("Spider", hidden=True)
    table.do("attack", "Spider", target="Ansa", dice=[20])
    table.do("deal-damage", dice=[5])
    told = {
        seat: [one.text for one in table.heard_by(seat) if "damage" in one.text]
        for seat in ("gm", "p1")
    }
    assert told == {"gm": ["Ansa takes 5 damage from Spider."], "p1": ["Ansa takes 5 damage."]}
