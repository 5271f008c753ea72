from fractions import Fraction
from itertools import product

import pytest

from rulesets.d20_basic import numbers
from rulesets.d20_basic.sheet import modifier
from rulesets.engine import Malformed
from tests.rulesets.d20_tables import held, new_table

D20 = range(1, 21)
BRAKKA = {
    "scores": {"str": 14, "dex": 13, "con": 12},
    "level": 3,
    "items": held("heavy-armor", "shield"),
}


def derived(data):
    table = new_table()
    return table.derived(table.add("A", data))


@pytest.mark.parametrize(
    ("score", "expected"), [(0, -5), (1, -5), (8, -1), (9, -1), (10, 0), (11, 0), (19, 4), (20, 5)]
)
def test_a_modifier_is_half_the_score_less_five(score, expected):
    assert modifier(score) == expected


def test_the_worked_example():
    found = derived(BRAKKA)
    assert (found.max_hp, found.hp, found.defense) == (15, 15, 18)
    assert (found.melee, found.ranged, found.initiative) == (5, 4, 4)


def test_derived_numbers_explain_themselves():
    explain = derived(BRAKKA).explain
    assert explain["defense"] == "10 + level 3 + DEX 1 + armor 3 + shield 1"
    assert explain["max_hp"] == "(4 + CON 1) × level 3"


@pytest.mark.parametrize(("con", "level", "hp"), [(3, 2, 2), (20, 1, 9), (0, 7, 7), (10, 99, 396)])
def test_maximum_hp_is_at_least_one_a_level_and_has_no_cap(con, level, hp):
    assert derived({"scores": {"con": con}, "level": level}).max_hp == hp


@pytest.mark.parametrize(
    ("items", "defense"),
    [
        (held("light-armor"), 12),
        (held("heavy-armor"), 14),
        (held("shield"), 12),
        (held("shield", "shield"), 12),
        ([{"kind": "shield"}, {"kind": "heavy-armor"}], 11),
    ],
)
def test_only_worn_armor_and_one_held_shield_add_to_defense(items, defense):
    assert derived({"items": items}).defense == defense


@pytest.mark.parametrize(
    ("hp", "stable", "status"),
    [
        (1, False, "ok"),
        (1, True, "ok"),
        (0, False, "dying"),
        (-9, False, "dying"),
        (-9, True, "stable"),
        (-10, False, "dead"),
        (-10, True, "dead"),
    ],
)
def test_status_follows_from_hp(hp, stable, status):
    assert derived({"hp": hp, "stable": stable}).status == status


@pytest.mark.parametrize(
    "data",
    [
        {"scores": {"str": 21}},
        {"scores": {"str": -1}},
        {"scores": {"luck": 10}},
        {"level": 0},
        {"hp": 5},
        {"sp": -1},
        {"items": [{"kind": "wand"}]},
        {"items": held("heavy-weapon", "shield")},
        {"items": held("light-armor", "heavy-armor")},
        {"fixed": {"damage": "a lot"}},
    ],
)
def test_an_illegal_sheet_is_refused(data):
    with pytest.raises(Malformed):
        derived(data)


@pytest.mark.parametrize(("defense", "percent"), [(14, 50), (30, 5), (2, 95)])
def test_the_worked_chances_of_a_hit(defense, percent):
    assert numbers.hit_chance(3, defense, ties_hit=True) == Fraction(percent, 100)


def test_beating_defense_is_one_face_harder():
    assert numbers.hit_chance(3, 14, ties_hit=False) == Fraction(45, 100)


def test_the_chance_of_a_check_counts_the_faces_that_succeed():
    for bonus, target in product(range(-8, 30), (5, 10, 15, 20, 25)):
        successes = sum(face + bonus >= target for face in D20)
        assert numbers.check_chance(bonus, target) == Fraction(successes, 20)


@pytest.mark.parametrize("scores", [(10, 10), (11, 10), (10, 11)])
def test_the_chance_of_an_opposed_check_counts_the_pairs_that_win(scores):
    for lead in range(-22, 23):
        ranks = [
            ((ours + lead, scores[0]), (theirs, scores[1])) for ours, theirs in product(D20, D20)
        ]
        wins, decided = sum(a > b for a, b in ranks), sum(a != b for a, b in ranks)
        assert numbers.opposed_chance(lead, scores[0], 0, scores[1]) == Fraction(wins, decided)


def test_left_alone_at_zero_a_character_dies_three_times_in_five():
    assert 1 - numbers.survival_chance(0) == Fraction(95, 100) ** 10
    assert round(float(1 - numbers.survival_chance(0)), 3) == 0.599
    assert numbers.survival_chance(-9) == Fraction(1, 20)
