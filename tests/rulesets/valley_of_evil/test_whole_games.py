from collections import Counter

import pytest

from rulesets.engine import Dice, Seat
from rulesets.valley_of_evil import ruleset
from rulesets.valley_of_evil.cards import PACK
from tests.rulesets.group_play import InPlaceTable, play_out, player_counts, started, to_move
from tests.rulesets.valley_of_evil.scenes import EVIL, GOOD, SECOND, scene

WHOLE_PACK = set(PACK)


def invariants():
    ever_evil = set()

    def check(table):
        state = table.game.state
        cards = state.all_cards()
        assert len(cards) == 52 and set(cards) == WHOLE_PACK
        evil = {one.id for one in state.players if one.side == "evil"}
        assert ever_evil <= evil
        ever_evil.update(evil)
        if state.phase != "waiting":
            assert [len(one.hand) for one in state.players] == [
                5 * one.alive for one in state.players
            ]
        assert (state.phase == "waiting") == bool(table.game.prompts)
        assert state.accusation is None or state.suspect.alive
        if state.phase in ("acting", "ending"):
            assert state.mover.alive and len(state.living) > 1
            assert any(one.side == "good" for one in state.living)

    return check


# The soak is in parts, so that it spreads over the cores.
SOAK = [pytest.param(at, at + 1000, marks=pytest.mark.soak) for at in range(200, 2200, 1000)]


@pytest.mark.parametrize(("first", "last"), [(0, 200), *SOAK])
def test_random_play_keeps_the_invariants_and_always_has_a_move(first, last):
    for seed, players in player_counts(ruleset, last)[first:]:
        play_out(started(ruleset, players, seed, kind=InPlaceTable), after_each=invariants())


@pytest.mark.parametrize(("seed", "players"), player_counts(ruleset, 10))
def test_play_in_place_ends_just_as_stored_play_does(seed, players):
    in_place = play_out(started(ruleset, players, seed, kind=InPlaceTable))
    stored = play_out(started(ruleset, players, seed), after_each=invariants())
    assert in_place.game.model_dump() == stored.game.model_dump()


def test_a_table_of_bots_finishes_and_each_has_a_move_just_when_it_is_waited_for():
    def check(table):
        if table.game.state.phase != "over":
            moving = [seat for seat in table.game.seats if ruleset.bot(table.view(seat), Dice(0))]
            assert moving == to_move(table)

    for seed, players in player_counts(ruleset, 5):
        table = started(ruleset, players, seed)
        assert play_out(table, table.game.seats, check).game.state.ending.winner


def test_a_bot_agrees_to_a_draw_once_every_person_has():
    table = scene(GOOD, SECOND, EVIL)
    table.arrange(lambda play: play.game.seats.update(p3=Seat("p3", "Bot", "player", bot=True)))
    table.do("agree-draw", by="p1")
    assert ruleset.bot(table.view("p3"), Dice(0)) is None
    table.do("agree-draw", by="p2")
    assert ruleset.bot(table.view("p3"), Dice(0)).action == "agree-draw"


def win_rates(games, bots):
    """Of the first seat against random play: in all, and by the side that it was dealt."""
    played, won = Counter(), Counter()
    for seed, players in player_counts(ruleset, games):
        table = started(ruleset, players, seed, kind=InPlaceTable)
        keys = ["all", table.game.state.player("p1").side]
        played.update(keys)
        won.update(keys * play_out(table, bots).game.state.tally.scores["p1"].wins)
    return {key: round(won[key] / played[key], 3) for key in sorted(played)}


@pytest.mark.parametrize("games", [25, pytest.param(1000, marks=pytest.mark.soak)])
def test_the_bot_wins_clearly_more_often_than_random_play(games):
    bot, random = win_rates(games, ["p1"]), win_rates(games, [])
    print(f"\nIn the Valley of Evil, {games} games: bot {bot}, random {random}")
    assert bot["all"] > random["all"] + 0.2
