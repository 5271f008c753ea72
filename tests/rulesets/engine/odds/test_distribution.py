import random
from fractions import Fraction

import icepool
import pytest

from rulesets.engine.notation import DiceError, parse
from rulesets.engine.notation.tree import pools_in
from rulesets.engine.odds import OddsTooCostly, chance_at_least, distribution, margin, mean, plans
from tests.dice_tools import enumerated, random_notation

FINITE = [
    "7",
    "d20",
    "2d6+3",
    "d4-d6",
    "-2d4",
    "4d6kh3",
    "3d6kl2",
    "4d4dl1dh1",
    "2d20kh",
    "3d6kl",
    "2d4kh0",
    "2d4kh5",
    "{2d6,d8}kh",
    "{2d6+d8}kh",
    "{2d4,2d4,d6*2}dl1",
    "{3d4kh2,{d4,d6}kl+1}cs>=5",
    "{2d4+{d6+1}+{3}}kh2",
    "{2d4,d6,3}kh2",
    "{d6+2,d8}kl",
    "2d6ro1",
    "3d4ro<=2kh2",
    "4d6cs>=4",
    "{2d6,d8}cs>=4",
    "3d6cs>=5f1",
    "3d6kh2cs>=5",
    "(d4+1)*2",
    "d6*d4-d4",
    "d66",
    "2d66kh",
    "{d66}cs>=35",
    "4dF+1",
    "3dFkh2",
    "2d6min3",
    "3d6max4kl2",
    "floor(2d6/3)",
    "ceil(-d6/4)",
    "round(2d6/4)",
    "2d4xo",
    "2d4xo>=3kh2",
    "2d4ro1xokl2",
    "d20+d12-2d6",
    "0d6",
]
ENDLESS = [
    "d6!",
    "2d4!",
    "d4!>=3",
    "d6!p",
    "2d4!!kh",
    "2d4!kh2",
    "2d4!kl",
    "2d4!dl",
    "2d4!pkh2",
    "{d4!,d3!}kh",
    "2d4!cs>=3",
    "{d4!!}cs>=6",
    "d4ro1!",
    "2d4ro1!kh",
    "2d4rr1",
    "2d4rr1kh",
    "dF!",
    "d4!1",
    "9-d4!",
    "d4rr4!",
]


def assert_matches_brute_force(text, rarest):
    """The ways too rare to visit can only add to a total's chance."""
    visited, chances = enumerated(text, rarest), distribution(text)
    assert sum(chances.values()) == 1
    assert list(chances) == sorted(chances)
    for total, chance in visited.items():
        assert chances.get(total, 0) >= chance - margin(text), (text, total)
    return 1 - sum(visited.values())


@pytest.mark.parametrize("text", FINITE)
def test_odds_equal_those_of_rolling_every_way(text):
    assert distribution(text) == enumerated(text)
    assert margin(text) == 0


@pytest.mark.parametrize("text", ENDLESS)
def test_odds_of_endless_rolls_agree_with_all_but_the_rarest_ways(text):
    assert assert_matches_brute_force(text, Fraction(1, 300_000)) < 0.01


@pytest.mark.parametrize("runs", [60, pytest.param(1_000, marks=pytest.mark.soak)])
def test_odds_of_random_rolls_agree_with_brute_force(runs):
    rng, checked = random.Random(runs), 0
    while checked < runs:
        text = random_notation(rng, [1, 2], [2, 3, 4, "F"], depth=1)
        try:
            pools = list(pools_in(parse(text).tree))
            if sum(pool.size for pool in pools) <= 4:
                checked += assert_matches_brute_force(text, Fraction(1, 3_000)) < 0.2
        except DiceError:
            continue


def test_large_sums_agree_with_icepool():
    die = 30 @ icepool.d(6) - 4 @ icepool.d(20)
    assert distribution("30d6-4d20") == {total: die.probability(total) for total in die}


@pytest.mark.parametrize(
    ("text", "n", "chance"),
    [
        ("d20+5", 15, Fraction(11, 20)),
        ("d6", -9, 1),
        ("d6", 7, 0),
        ("d6rr1", 6, Fraction(1, 5)),
        ("d6!", 13, Fraction(1, 36)),
        ("100d6", 600, Fraction(1, 6**100)),
        ("2d10000kh", 10_000, 1 - Fraction(9_999, 10_000) ** 2),
        ("1000d6cs>=4", 1, 1 - Fraction(1, 2**1000)),
    ],
)
def test_chances_known_from_arithmetic(text, n, chance):
    assert chance_at_least(parse(text), n) == chance


def test_an_exploding_die_is_cut_only_past_its_margin():
    chances = distribution("d6!")
    explosions = max(chances) // 6
    assert Fraction(1, 6) ** explosions <= margin("d6!") == Fraction(1, 10**9)
    assert mean(chances) == pytest.approx(4.2, abs=1e-7)


@pytest.mark.parametrize(
    "text",
    [
        "8d6+4d8+2d10+5",
        "10d100",
        "20d20kh10",
        "10d6!",
        "4d6!!kh3",
        "10d10!!kh5",
        "4d6!>=5kh3",
        "4d6!kh3",
        "{d12!!,d6!!}kh",
        "20d10!cs>=8",
        "{4d6,3d8,2d10}kh3",
        "d100*d100",
        "d%!",
    ],
)
def test_what_people_roll_at_a_table_is_within_the_budget(text):
    assert 0 < chance_at_least(text, 12) <= 1


@pytest.mark.parametrize(
    "text",
    ["1000d10000", "1000d6kh500", "d10000*d10000", "d100*d100*d100*d100", "500d6!kh3", "d100!>=2"],
)
def test_costly_odds_are_refused_before_any_work(text, monkeypatch):
    monkeypatch.setattr(plans, "_pack", None)
    monkeypatch.setattr(icepool, "Pool", None)
    with pytest.raises(OddsTooCostly, match="too long"):
        distribution(text)
