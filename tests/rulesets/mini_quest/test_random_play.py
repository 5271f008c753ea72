"""Seeded random play keeps the invariants, and always leaves a move besides giving up."""

from collections import Counter

import pytest

from rulesets.engine import Dice, Request
from rulesets.engine.offers import offers
from rulesets.engine.testing import MemoryTable, usual_seats
from rulesets.mini_quest import ruleset
from rulesets.mini_quest.chart import STATS
from rulesets.mini_quest.rooms import begin_floor
from rulesets.mini_quest.runs import can_grow, grow
from tests.rulesets.mini_quest.invariants import check_map, check_run

# With even odds a run would shuffle its pack in the first room until it gave up.
WEIGHTS = {"auto-fight": 12, "attack": 4, "open-door": 8, "open-chest": 8, "rest": 20}
WEIGHTS |= {"descend": 30, "leave": 3}
PATIENCE = 15, 200, 200  # moves on one floor, after which the player gives up


def random_start(dice):
    return {
        "weapon": dice.choice(["sword", "axe", "dagger", "bow", "wand"]),
        "armor": dice.choice(["cloth", "hide", "metal", "shield"]),
        "weak_stat": dice.choice(STATS),
        "short_game": dice.below(3) > 0,
    }


def random_move(view, dice):
    moves = [offer for offer in offers(view) if offer.action.name not in ("give-up", "restart")]
    names = {offer.action.name for offer in moves}
    assert names & {"open-door", "go", "retreat"}, "There is no way out of this room."
    offer = dice.choice([one for one in moves for _ in range(WEIGHTS.get(one.action.name, 1))])
    params = {name: dice.choice(listed).value for name, listed in offer.choices(view).items()}
    if offer.action.name == "take":
        hero = view.state.run.adventurer
        spare = [item.id for item in hero.items if item is not hero.weapon]
        params["drop"] = dice.choice(spare) if len(hero.items) == 4 else None
    return Request(action=offer.action.name, params=params)


def begin_deeper(play):
    """Random play seldom lives past floor 2, so some runs begin further down."""
    run = play.game.state.run
    for _ in range(play.chance.d(5)):
        grow(run.adventurer, play.chance.choice(can_grow(run)))
        run.floor += 1
    run.adventurer.weapon.magic = 2
    run.adventurer.hp, run.outcome, run.turn = run.adventurer.max_hp, None, None
    play.game.state.best = []
    begin_floor(play)


def play_a_run(seed, taken):
    table, dice = MemoryTable(ruleset, usual_seats(ruleset, 1), seed), Dice(-seed - 10**6)
    table.do("start", by="p1", **random_start(dice))
    if seed % 3 == 0:
        table.arrange(begin_deeper)
    moves, patience = Counter(), dice.choice(PATIENCE)
    while not (run := table.game.state.run).outcome:
        moves[run.floor] += 1
        tired = moves[run.floor] > patience
        request = Request(action="give-up") if tired else random_move(table.view("p1"), dice)
        events = table.send(request, "p1")
        taken[request.action] += 1
        check_run(table.game.state.run)
        if any(event.kind == "room" for event in events):
            check_map(table.game.state.run.rooms)
    [score] = table.game.state.best
    assert score.score == run.floor - (0 if run.outcome == "left" else 2)
    assert not table.view("p1").why_not("start")
    return run.outcome


@pytest.mark.parametrize("games", [300, pytest.param(2_000, marks=pytest.mark.soak)])
def test_random_play_keeps_the_invariants_and_always_has_a_move(games):
    taken = Counter()
    outcomes = {play_a_run(seed, taken) for seed in range(games)}
    assert outcomes == {"left", "died", "gave-up"}
    assert set(taken) == {action.name for action in ruleset.actions} - {"start", "restart"}
