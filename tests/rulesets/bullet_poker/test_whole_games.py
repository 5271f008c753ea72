import pytest

from rulesets.bullet_poker import ruleset
from rulesets.engine import Dice
from tests.rulesets.group_play import play_out, player_counts, started, win_rate


def check_invariants(table):
    state, goal = table.game.state, table.game.options.goal
    left = [one for one in state.players if one.bullets]
    at_goal = [one for one in left if one.bullets == goal]
    assert left and all(one.bullets <= goal for one in left)
    assert (state.phase == "over") == (len(left) == 1 or bool(at_goal))
    if state.phase == "over":
        assert set(state.winners) == {one.id for one in at_goal or left}
    else:
        assert state.dealer in [one.id for one in left]
    if state.phase == "calling":
        assert [one for one in state.players if one.die] == left
    else:
        stood = {one.id for one in state.players if one.call == "stand"}
        assert {one.id for one in state.showdown} == stood


@pytest.mark.parametrize("games", [270, pytest.param(3_000, marks=pytest.mark.soak)])
def test_random_play_keeps_the_invariants_and_always_has_a_move(games):
    for seed, players in player_counts(ruleset, games):
        table = started(ruleset, players, seed, long_game=bool(seed % 2))
        play_out(table, after_each=check_invariants)


def test_a_table_of_bots_finishes_its_game():
    for seed, players in player_counts(ruleset, 18):
        table = started(ruleset, players, seed, long_game=bool(seed % 2))
        assert play_out(table, table.game.seats).game.state.winners


def test_the_bot_moves_only_on_its_turn():
    table = started(ruleset, 4)
    moving = [seat for seat in table.game.seats if ruleset.bot(table.view(seat), Dice(0))]
    assert moving == [table.game.state.dealer]


@pytest.mark.parametrize("games", [180, pytest.param(4500, marks=pytest.mark.soak)])
def test_the_bot_wins_clearly_more_often_than_random_play(games):
    bot, random = (win_rate(ruleset, games, bot=bot) for bot in (True, False))
    print(f"\nBullet Poker, {games} games: bot {bot:.1%}, random {random:.1%}")
    assert bot > random + 0.1
