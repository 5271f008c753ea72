from fractions import Fraction
from itertools import product

import pytest

from rulesets.super_clash_mini.pools import (
    Pool,
    chance_of,
    largest_pool,
    opposed_chance,
    stat_to_lose,
)
from rulesets.super_clash_mini.sheet import Sheet

POOLS = [(), (6,), (8,), (6, 6), (6, 8, 8), (6, 6, 6, 8)]


def every_throw(sides):
    faces = product(*(range(1, die + 1) for die in sides))
    return [sum(face >= 4 for face in throw) for throw in faces]


def test_stat_2_with_a_power_does_a_hard_task_29_times_in_32_and_a_harder_one_9_in_16():
    sides = Pool("force", 2, "Flight").sides
    assert (chance_of(sides, 1), chance_of(sides, 2)) == (Fraction(29, 32), Fraction(9, 16))


def test_1d6_attacking_1d6_wins_3_times_in_4():
    assert opposed_chance((6,), (6,)) == Fraction(3, 4)


@pytest.mark.parametrize("sides", POOLS)
def test_chances_match_counting_every_throw(sides):
    throws = every_throw(sides)
    for needed in range(6):
        assert chance_of(sides, needed) == Fraction(sum(n >= needed for n in throws), len(throws))


@pytest.mark.parametrize(("ours", "theirs"), list(product(POOLS[:5], repeat=2)))
def test_opposed_chances_match_counting_every_throw(ours, theirs):
    wins = [a >= b for a, b in product(every_throw(ours), every_throw(theirs))]
    assert opposed_chance(ours, theirs) == Fraction(sum(wins), len(wins))


def test_the_largest_pool_is_the_highest_stat_after_damage_with_a_power_and_an_advantage():
    sheet = Sheet(force=3, grace=2, damage={"force": 2}, powers=["A", "B"], advantage=True)
    assert largest_pool(sheet).stat == "grace"
    assert largest_pool(sheet).sides == (6, 6, 8, 8)


@pytest.mark.parametrize(
    ("force", "grace", "brain", "lost"),
    [(3, 2, 2, "force"), (2, 2, 1, "grace"), (2, 1, 2, "brain"), (1, 0, 0, "force")],
)
def test_an_npc_loses_its_highest_stat_and_force_last_on_a_tie(force, grace, brain, lost):
    assert stat_to_lose(Sheet(force=force, grace=grace, brain=brain)) == lost


def test_a_minor_npc_loses_force_first():
    assert stat_to_lose(Sheet(force=1, grace=3, brain=3), minor=True) == "force"
