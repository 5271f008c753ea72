from fractions import Fraction

import pytest

from rulesets.d20_basic import numbers, ruleset
from rulesets.d20_basic.sheet import Options
from rulesets.d20_basic.tactics import TACTICS
from rulesets.engine import Dice, Refusal
from rulesets.engine.forecast import Skirmish
from rulesets.engine.house import in_force
from rulesets.engine.simulation import left_out, play_out
from rulesets.engine.things.paper import with_homebrew
from tests.rulesets.d20_basic.armory import BITE, CLAW, CURE, RING, SPEAR, fight, table_with


def test_no_house_rule_is_on_at_first():
    assert in_force(Options(ties_hit=False)) == []
    table = table_with(SPEAR)
    table.do("use-thing", "Ann", thing="spear-1", target="Orc", dice=[20, 4])
    assert table["Orc"].data.hp == 15
    with pytest.raises(Refusal, match="house rule"):
        table.do("check", "Ann", ability="str", edge="advantage")


def test_a_critical_hit_rolls_the_dice_twice_and_the_bonus_once():
    table = table_with(SPEAR, critical_hits=True)
    table.do("use-thing", "Ann", thing="spear-1", target="Orc", dice=[20, 4, 6])
    table.do("buy", "Bo", item="heavy-weapon")
    table.do("attack", "Bo", target="Ogre", dice=[20, 1, 2, 3, 4])
    assert (table["Orc"].data.hp, table["Ogre"].data.hp) == (9, 10)


def test_a_fumble_costs_two_defense_until_the_next_turn():
    table = fight(table_with(fumbles=True))
    table.do("attack", "Ann", target="Orc", dice=[1])
    for _ in range(4):
        assert table.derived("Ann").defense == 11
        table.do("next-turn")
    assert table.derived("Ann").defense == 13


@pytest.mark.parametrize(("edge", "keep"), [("advantage", max), ("disadvantage", min)])
def test_advantage_is_rolled_and_its_odds_are_true(edge, keep):
    told = table_with(advantage=True).do("check", "Bo", ability="str", edge=edge, dice=[4, 17])
    assert told[0].rolls[0].total == keep(4, 17) + 3
    d20 = range(1, 21)
    faces = [keep(a, b) for a in d20 for b in d20]
    assert numbers.hit_chance(3, 14, True, edge) == Fraction(sum(f >= 11 for f in faces), 400)
    margins = [face + 2 - other for face in faces for other in d20 if face + 2 != other]
    wins = Fraction(sum(margin > 0 for margin in margins), len(margins))
    assert numbers.opposed_chance(3, 10, 1, 10, edge) == wins


def test_bonus_hp_goes_to_player_characters_while_the_rule_is_on():
    table = table_with(bonus_hp=10)
    table.add("Cy")
    assert [table[one].data.hp for one in ("Ann", "Cy", "Orc")] == [22, 14, 20]
    table.do("set-options", bonus_hp=0)
    assert table["Ann"].data.hp == 12


@pytest.mark.parametrize(
    ("method", "dice", "scores"),
    [
        ("4d6", [1, 6, 6, 6] + [2] * 20, [20, 6, 6, 6, 6, 6]),
        ("in-order", [1] * 15 + [6] * 3, [5, 3, 3, 3, 3, 18]),
        ("array", None, [17, 14, 13, 12, 10, 8]),
    ],
)
def test_other_ways_to_roll_scores(method, dice, scores):
    table = table_with(scores=method)
    table.do("create-character", name="Cy", dice=dice)
    assert [*[*table.game.characters.values()][-1].data.scores.values()] == scores


def test_a_random_character_obeys_the_way_to_roll():
    _, sheet = ruleset.character_rules.random(Dice(1), Options(scores="array"))
    assert sorted(sheet.scores.values()) == [8, 10, 12, 13, 14, 17]


@pytest.mark.parametrize(
    ("dice", "order"),
    [
        ([3, 3], ["Ann", "Bo", "Orc", "Ogre", "Goblin"]),
        ([3, 4], ["Orc", "Ogre", "Goblin", "Ann", "Bo"]),
    ],
)
def test_sides_roll_once_and_a_latecomer_goes_with_theirs(dice, order):
    table = table_with(initiative_by_side=True)
    table.do("start-fight", dice=dice)
    table.do("add-foes", name="Goblin")
    assert [table[key].name for key in table.game.fight.order] == order


@pytest.mark.parametrize(("dice", "stays"), [([3, 4], True), ([4, 4], False)])
def test_morale_is_rolled_once_when_half_the_foes_are_down(dice, stays):
    table = fight(table_with(morale=True))
    table.do("damage", "Orc", amount=20, dice=dice)
    assert ("Ogre" in table.game.fight.order) is stays
    assert "morale" not in [event.kind for event in table.do("damage", "Ogre", amount=15)]


def test_xp_buys_levels():
    table = table_with(levels_by_xp=True)
    table.do("award-xp", amount=2999)
    assert table["Ann"].data.level == 3
    table.do("award-xp", "Ann", amount=4006)
    assert (table["Ann"].data.level, table["Ann"].data.xp, table["Ann"].data.hp) == (5, 5, 20)


def test_paper_names_the_house_rules_and_the_things():
    table = table_with(RING, critical_hits=True)
    plain = ruleset.character_rules.printed_sheet(table["Ann"])
    gear, _, house = with_homebrew(ruleset, plain, table.game.options, table["Ann"]).blocks[-3:]
    assert gear.blocks[0].rows[0][1:3] == ["Ring of protection", "+1 Defense."]
    assert (house.title, house.blocks[0].rules[0].term) == ("House rules", "Critical hits.")


def won_in_one_round(*things, hp, **options):
    """Ann goes first, against a foe of Defense 14 who cannot stop her in a round."""
    table = table_with(*things, **options)
    table.do("edit", "Orc", fixed={"max_hp": hp})
    order = ["Ann", "Orc"]
    skirmish = Skirmish([table["Ann"]], [table["Orc"]], table.game.options, order, order)
    return play_out(TACTICS, skirmish, 4000, Dice(1)).rounds.get(1, 0) / 4000


def test_a_forecast_plays_things_and_house_rules():
    near = lambda chance: pytest.approx(chance, abs=0.02)  # noqa: E731
    assert won_in_one_round(SPEAR, hp=2) == near(0.65)
    assert won_in_one_round(CLAW, BITE, hp=1) == near(1 - 0.4**3)
    assert won_in_one_round(SPEAR, hp=8) == 0
    assert won_in_one_round(SPEAR, hp=8, critical_hits=True) == pytest.approx(
        21 / 36 / 20, abs=0.008
    )
    assert won_in_one_round(SPEAR, hp=8, morale=True) == near(0.65 * 4 / 6 * 15 / 36)


def test_a_forecast_says_what_it_left_out():
    table = table_with(SPEAR, RING, CURE, {"name": "Rope"})
    assert left_out(TACTICS, Skirmish([table["Ann"]], [table["Orc"]], Options())) == ["Cure wounds"]
