from fractions import Fraction
from itertools import product

import pytest

from rulesets.bullet_poker import ruleset
from rulesets.bullet_poker.odds import unbeaten
from rulesets.engine import Forbidden, Malformed, Refusal, Seat
from rulesets.engine.offers import view_as_data
from rulesets.engine.testing import MemoryTable, usual_seats
from tests.rulesets.group_play import started


def dealt(dice, bullets=None, **options):
    """The first player deals. A die of None is that of a player who is out."""
    table = started(ruleset, len(dice), **options)

    def arrange(play):
        play.game.state.dealer = "p1"
        for at, player in enumerate(play.game.state.players):
            player.die = dice[at]
            player.bullets = bullets[at] if bullets else player.bullets

    table.arrange(arrange)
    return table


def call(table, *calls):
    for one in calls:
        table.do(one, by=table.game.state.active.id)
    return [player.bullets for player in table.game.state.players]


@pytest.mark.parametrize("players", [1, 11])
def test_it_takes_two_to_ten_players(players):
    with pytest.raises(Refusal, match="takes 2 to 10 players"):
        started(ruleset, players)


def test_only_the_host_starts():
    with pytest.raises(Forbidden, match="Only the host"):
        MemoryTable(ruleset).do("start", by="p2")


def test_a_game_under_way_cannot_be_started_again():
    with pytest.raises(Refusal, match="still being played"):
        started(ruleset, 2).do("start", by="p1")


def test_anyone_may_be_the_first_dealer():
    assert {started(ruleset, 3, seed).game.state.dealer for seed in range(20)} == {"p1", "p2", "p3"}


def test_everyone_starts_with_one_bullet_and_a_die():
    players = started(ruleset, 10).game.state.players
    assert all(one.bullets == 1 and 1 <= one.die <= 6 for one in players)


def test_dice_are_never_typed():
    with pytest.raises(Malformed, match="rolls its own dice"):
        MemoryTable(ruleset).do("start", by="p1", dice=[6, 6])


def test_calls_go_clockwise_from_the_dealer():
    table = dealt([1, 2, 3])
    with pytest.raises(Refusal, match="Player 1’s turn"):
        table.do("stand", by="p2")
    table.do("fold", by="p1")
    assert table.view("p3").state.active == "p2"
    assert table.view("p3").state.players[0].call == "fold"


def test_the_highest_gains_and_each_other_who_stood_loses():
    assert call(dealt([5, 3, 6, 2], [1, 2, 1, 1]), "stand", "stand", "fold", "stand") == [
        2,
        1,
        1,
        0,
    ]


def test_all_who_tie_for_the_highest_gain():
    assert call(dealt([4, 4, 3]), "stand", "stand", "stand") == [2, 2, 0]


def test_if_all_fold_nothing_changes():
    assert call(dealt([6, 6]), "fold", "fold") == [1, 1]


def test_standing_alone_gains_even_with_a_one():
    assert call(dealt([1, 6]), "stand", "fold") == [2, 1]


def test_three_bullets_win():
    table = dealt([2, 1, 1], [2, 1, 1])
    call(table, "stand", "fold", "fold")
    assert (table.game.state.phase, table.game.state.winners) == ("over", ["p1"])


def test_the_last_one_in_wins():
    table = dealt([2, 5])
    assert call(table, "stand", "stand") == [0, 2]
    assert table.log[-1].text == "Player 2 wins as the last one in."


def test_several_who_reach_the_goal_together_share_the_win():
    table = dealt([6, 6, 1], [2, 2, 1])
    call(table, "stand", "stand", "stand")
    assert table.game.state.winners == ["p1", "p2"]
    assert [event.kind for event in table.log[-5:]] == [*["showdown"] * 3, "out", "victory"]


def test_the_long_game_starts_with_two_and_is_won_at_five():
    assert call(dealt([6, 1], long_game=True)) == [2, 2]
    for bullets, winners in [(2, []), (3, []), (4, ["p1"])]:
        table = dealt([6, 1], [bullets, 2], long_game=True)
        call(table, "stand", "fold")
        assert table.game.state.winners == winners


def test_the_deal_moves_clockwise_and_skips_whoever_is_out():
    table = dealt([6, 1, 2, 2])
    call(table, "stand", "stand", "fold", "fold")
    with pytest.raises(Refusal, match="Deal the next round"):
        table.do("stand", by="p3")
    table.do("deal", by="p3")
    assert [one.id for one in table.game.state.still_in] == ["p3", "p4", "p1"]
    assert table.view("p2").state.die is None
    assert table.view("p2").why_not("stand") == "You are out of Bullets."


def test_the_deal_moves_on_from_a_dealer_who_is_knocked_out():
    table = dealt([1, 6, 2])
    call(table, "stand", "stand", "fold")
    assert table.game.state.dealer == "p2"


def test_a_seat_sees_its_own_die_alone():
    table = dealt([2, 5])
    assert [table.view(seat).state.die for seat in ("p1", "p2", "onlooker")] == [2, 5, None]


def test_folded_dice_are_never_shown_even_at_the_end():
    def known_to_the_host(folded):
        table = dealt([4, folded], [2, 1])
        call(table, "stand", "fold")
        return view_as_data(table.view("p1")), table.heard_by("p1")

    assert known_to_the_host(1) == known_to_the_host(6)


def test_a_rematch_keeps_the_tally_and_the_option_and_deals_in_a_latecomer():
    table = dealt([6, 1], [4, 2], long_game=True)
    table.arrange(lambda play: play.game.seats.update(late=Seat("late", "Late", "player")))
    assert table.view("late").why_not("stand") == "You will be dealt in at the rematch."
    call(table, "stand", "fold")
    table.do("start", by="p1")
    state = table.game.state
    assert [(one.id, one.bullets) for one in state.players] == [("p1", 2), ("p2", 2), ("late", 2)]
    assert {key: one.wins for key, one in state.tally.scores.items()} == {"p1": 1, "p2": 0}
    assert state.showdown == []


def test_a_table_runs_only_between_the_start_and_the_win():
    table = MemoryTable(ruleset, usual_seats(ruleset))
    assert not ruleset.running(table.view("p1"))
    table = dealt([1, 2])
    assert ruleset.running(table.view("onlooker"))
    call(table, "stand", "stand")
    assert not ruleset.running(table.view("p1"))


@pytest.mark.parametrize("others", range(4))
def test_the_chance_of_being_unbeaten_matches_a_count(others):
    throws = list(product(range(1, 7), repeat=others))
    for die in range(1, 7):
        count = sum(all(other <= die for other in throw) for throw in throws)
        assert unbeaten(die, others) == Fraction(count, len(throws))
