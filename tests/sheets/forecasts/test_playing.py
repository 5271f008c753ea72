"""Forecasts against duels that are solved exactly, from the rulebooks and not from our code."""

import json
from functools import cache
from io import StringIO
from itertools import product

import pytest
from django.core.management import CommandError, call_command

from rulesets.engine.simulation import Tally
from tests.cast import character_file

RUNS = 4000


@pytest.fixture
def forecast(tmp_path):
    def run(ruleset, party, foes, *flags, runs=RUNS):
        paths = []
        for index, data in enumerate(party + foes):
            paths.append(tmp_path / f"{index}.json")
            paths[-1].write_text(json.dumps(character_file(f"C{index}", data, ruleset)))
        sides = ["--party", *paths[: len(party)], "--foes", *paths[len(party) :]]
        output = StringIO()
        call_command("forecast", *sides, "--runs", runs, "--seed", 1, *flags, stdout=output)
        return json.loads(output.getvalue()) if flags else output.getvalue()

    return run


def close_to(exact):
    return pytest.approx(exact, abs=4 * (exact * (1 - exact) / RUNS) ** 0.5)


def alternating_duel(our_blows, their_blows, start):
    """Chances to win going first and going second. A blow is [(chance, damage)] given the HPs."""

    @cache
    def solve(ours, theirs):
        if theirs <= 0 or ours <= 0:
            return (float(theirs <= 0),) * 2
        we, they = our_blows(ours, theirs), their_blows(theirs, ours)
        we_miss, they_miss = 1 - sum(p for p, _ in we), 1 - sum(p for p, _ in they)
        after_ours = sum(p * solve(ours, theirs - damage)[1] for p, damage in we)
        after_theirs = sum(p * solve(ours - damage, theirs)[0] for p, damage in they)
        first = (after_ours + we_miss * after_theirs) / (1 - we_miss * they_miss)
        return first, after_theirs + they_miss * first

    return solve(*start)


def test_a_d20_basic_duel(forecast):
    sword = {"kind": "light-weapon", "equipped": True}
    hero = {"scores": {"str": 14, "dex": 13, "con": 12}, "level": 2, "items": [sword]}
    foe = {"level": 2, "items": [{"kind": "heavy-weapon", "equipped": True}]}
    # +4 against Defense 12 hits 65% for 1d6; +2 against Defense 13 hits 50% for 2d6.
    d6 = [(0.65 / 6, face) for face in range(1, 7)]
    two_d6 = [(0.5 / 36, a + b) for a, b in product(range(1, 7), repeat=2)]
    first, second = alternating_duel(lambda *_: d6, lambda *_: two_d6, (10, 8))
    leads = sum(a + 3 >= b + 2 for a, b in product(range(20), repeat=2)) / 400  # DEX wins ties
    result = forecast("d20-basic", [hero], [foe], "--json")
    assert result["party_wins"] == close_to(leads * first + (1 - leads) * second)
    assert result["party"][0]["goes_down"] == pytest.approx(1 - result["party_wins"])


def test_a_hero_left_alone_at_0_hp_dies_six_times_in_ten(forecast):
    result = forecast("d20-basic", [{"hp": 0}], [{}], "--json")
    assert result["party_wins"] == 0
    assert result["party"][0]["dies"] == close_to(0.95**10)


def test_a_super_clash_duel(forecast):
    """With only Force, each has as many d6 as hits left to take. Ties go to the attacker."""

    def blows(attacker, defender):
        throws = list(product((0, 1), repeat=attacker + defender))
        return [(sum(sum(t[:attacker]) >= sum(t[attacker:]) for t in throws) / len(throws), 1)]

    hero, foe = ({"force": force, "grace": 0, "brain": 0} for force in (3, 2))
    exact = sum(alternating_duel(blows, blows, (3, 2))) / 2
    assert forecast("super-clash-mini", [hero], [foe], "--json")["party_wins"] == close_to(exact)


def test_an_adventure_duel_where_both_can_fall_at_once(forecast):
    hero = {"max_hp": 9, "fighting": 9, "level": 1, "gear": [{"name": "Sword", "damage": "war"}]}
    foe = {"max_hp": 8, "fighting": 11, "challenge": 3}
    # 9+ against challenge 3 at level 1 is 11+, for a d8. The foe hits on 11+ for a d6.
    ours = [(0.5, 0), *((0.5 / 8, face) for face in range(1, 9))]
    theirs = [(0.5, 0), *((0.5 / 6, face) for face in range(1, 7))]

    @cache
    def wins(we, they):
        if we <= 0 or they <= 0:
            return float(we > 0)
        rounds = [(p * q, dealt, taken) for (p, dealt), (q, taken) in product(ours, theirs)][1:]
        return sum(p * wins(we - taken, they - dealt) for p, dealt, taken in rounds) / 0.75

    assert forecast("d20-adventure", [hero], [foe], "--json")["party_wins"] == close_to(wins(9, 8))


def test_a_seed_repeats_the_forecast_and_the_text_names_the_tactics(forecast):
    texts = {forecast("d20-basic", [{}, {}], [{}], runs=50) for _ in range(2)}
    assert len(texts) == 1 and "Tactics:" in texts.pop()


def test_a_fight_that_nobody_can_win_ends(forecast):
    harmless = {"fixed": {"damage": "0"}}
    result = forecast("d20-basic", [harmless], [harmless], "--json", runs=5)
    assert (result["party_wins"], result["rounds"]["median"]) == (0, 200)


def test_a_game_without_fights_and_a_silly_count_are_refused(forecast):
    with pytest.raises(CommandError, match="no fights"):
        forecast("deeds-and-doers", [{}], [{}])
    with pytest.raises(CommandError, match="--runs"):
        forecast("d20-basic", [{}], [{}], runs=0)


def test_the_margin_is_that_of_a_95_percent_interval_and_never_zero():
    assert Tally(runs=2000, wins=1000).margin == pytest.approx(0.0219, abs=1e-4)
    assert Tally(runs=2000, wins=2000).margin == pytest.approx(0.0019, abs=1e-4)
