import pytest

from rulesets.engine.registry import all_rulesets, get_ruleset
from rulesets.engine.rpg.foe_kinds import starter, stats_of, with_stats
from rulesets.engine.testing import MemoryTable

RPGS = [one for one in all_rulesets() if one.is_rpg and one.character_rules.foes]
OTHER = {"damage": ("1d3", "light"), "powers": ("Flight",), "description": ("Tall",)}


def added(game, name, **stats):
    table = MemoryTable(get_ruleset(game))
    table.do("add-foes", name=name, stats=stats)
    (foe,) = table.game.characters.values()
    return foe.data


def test_a_dragon_with_30_hp_is_still_a_dragon():
    dragon = added("d20-adventure", "Dragon", hp=30)
    assert (dragon.hp, dragon.max_hp, dragon.challenge, dragon.automatic) == (30, 30, 5, True)
    assert (dragon.magic, dragon.gear[0].damage) == (6, "terrible")


def test_emperor_zero_with_force_7_keeps_his_powers():
    zero = added("super-clash-mini", "Emperor Zero", force=7)
    assert (zero.force, zero.grace, zero.brain, len(zero.powers)) == (7, 4, 5, 3)


def test_typed_damage_goes_to_the_weapon_that_a_foe_uses():
    knight = added("d20-basic", "Black knight", damage="3d8")
    assert (knight.level, knight.items[0].label, knight.items[0].does.damage) == (
        6,
        "Longsword",
        "3d8",
    )


@pytest.mark.parametrize("ruleset", RPGS, ids=lambda one: one.id)
def test_each_typed_number_changes_that_number_of_each_starter_and_no_other(ruleset):
    for foe in ruleset.character_rules.foes:
        file = starter(ruleset, foe)
        before = stats_of(file)
        assert before.keys() == ruleset.character_rules.quick_foe[0].model_fields.keys()
        for name, now in before.items():
            if isinstance(now, str):
                other = OTHER[name][-(ruleset.id == "d20-adventure")]
            else:
                other = not now if isinstance(now, bool) else now - 1 if now > 1 else now + 1
            assert stats_of(with_stats(file, {name: other})) == before | {name: other}, foe.name
