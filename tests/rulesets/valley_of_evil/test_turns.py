import pytest

from rulesets.engine import Malformed, Refusal, Seat
from rulesets.valley_of_evil import ruleset
from rulesets.valley_of_evil.telling import LONGEST_STORY, note
from tests.rulesets.group_play import started
from tests.rulesets.valley_of_evil.scenes import (
    EVIL,
    GOOD,
    SECOND,
    THIRD,
    VERY_EVIL,
    hand,
    on_offer,
    scene,
    side,
)


@pytest.mark.parametrize("players", [2, 8])
def test_it_takes_three_to_seven_players(players):
    with pytest.raises(Refusal, match="takes 3 to 7 players"):
        started(ruleset, players)


@pytest.mark.parametrize("players", range(3, 8))
def test_the_deal_is_five_cards_each_with_one_spade_among_them(players):
    state = started(ruleset, players).game.state
    assert [len(one.hand) for one in state.players] == [5] * players
    assert sum(card.endswith("S") for one in state.players for card in one.hand) == 1
    assert len(state.deck) == 52 - 5 * players - 1  # the dealer has drawn


def test_anyone_may_deal_and_anyone_may_be_evil():
    states = [started(ruleset, 3, seed).game.state for seed in range(80)]
    pairs = {(s.active, one.id) for s in states for one in s.players if one.side == "evil"}
    assert len(pairs) == 9


def test_drawing_a_spade_costs_a_good_player_the_card_and_the_turn():
    table = scene(GOOD, SECOND, EVIL, drawn="KS", suspect="p2")
    assert (side(table, "p1"), on_offer(table, "p1")) == ("good", {"avoid"})
    with pytest.raises(Refusal, match="must discard it"):
        table.do("skip", by="p1", card="2H")
    table.do("avoid", by="p1")
    assert (table.game.state.discards, table.game.state.active) == (["KS"], "p2")


def test_a_good_player_cannot_pretend_to_avoid_corruption():
    with pytest.raises(Refusal, match="did not draw a Spade"):
        scene(GOOD, SECOND, EVIL).do("avoid", by="p1")


def test_an_evil_player_may_pretend_with_any_card_and_cannot_strike_after():
    table = scene(VERY_EVIL, SECOND, GOOD, suspect="p2")
    table.do("avoid", by="p1")
    assert (table.game.state.discards, on_offer(table, "p1")) == (["KD"], set())


def test_an_evil_player_may_keep_a_spade_that_they_draw():
    table = scene(EVIL, SECOND, GOOD, drawn="KS")
    table.do("skip", by="p1", card="8H")
    assert {"AS", "KS"} < hand(table, "p1")


def test_a_last_spade_cannot_be_discarded_played_or_passed():
    table = scene(EVIL, SECOND, GOOD, suspect="p2")
    for name in ("skip", "attack", "test", "quest", "pass", "suspect"):
        target = {"target": "p2"} if name in ("pass", "suspect") else {}
        with pytest.raises(Refusal, match="last Spade"):
            table.do(name, by="p1", card="AS", **target)


@pytest.mark.parametrize("name", ["skip", "attack", "test", "quest"])
def test_a_spare_spade_is_any_suit(name):
    table = scene(VERY_EVIL, SECOND, GOOD, suspect="p2")
    table.do(name, by="p1", card="2S")
    assert table.game.state.discards == ["2S"]


@pytest.mark.parametrize(
    ("name", "card", "cost"),
    [("attack", "2H", "Diamond"), ("test", "2D", "Club"), ("quest", "2C", "Heart")],
)
def test_an_action_costs_its_suit(name, card, cost):
    with pytest.raises(Refusal, match=f"takes a {cost}"):
        scene(GOOD, SECOND, EVIL, suspect="p2").do(name, by="p1", card=card)


def test_a_card_must_be_in_the_hand():
    with pytest.raises(Refusal, match="do not hold the 4 of Hearts"):
        scene(GOOD, SECOND, EVIL).do("skip", by="p1", card="4H")


@pytest.mark.parametrize("typed", ["kd", " KD ", "king of diamonds"])
def test_a_card_is_named_in_any_case(typed):
    table = scene(GOOD, SECOND, EVIL)
    table.do("skip", by="p1", card=typed)
    assert table.game.state.discards == ["KD"]


def test_a_card_that_does_not_exist_is_malformed():
    with pytest.raises(Malformed, match="such as QH"):
        scene(GOOD, SECOND, EVIL).do("skip", by="p1", card="11X")


def test_turns_go_clockwise_past_the_eliminated():
    table = scene(GOOD, SECOND, THIRD, EVIL, suspect="p2")
    with pytest.raises(Refusal, match="Player 1’s turn"):
        table.do("skip", by="p3")
    table.do("attack", by="p1")
    table.answer(by="p2", defend=False)
    assert table.game.state.active == "p3"


def test_an_empty_deck_is_remade_from_the_discards():
    table = scene(GOOD, SECOND, EVIL)

    def use_up_the_deck(play):
        play.game.state.discards, play.game.state.deck = play.game.state.deck, []

    table.arrange(use_up_the_deck)
    table.do("skip", by="p1")
    assert (len(table.game.state.deck), table.game.state.discards) == (52 - 15 - 1, [])


def test_a_latecomer_watches_until_the_rematch():
    table = scene(GOOD, SECOND, EVIL)
    table.arrange(lambda play: play.game.seats.update(late=Seat("late", "Late", "player")))
    assert table.view("late").state.me is None
    for seat in ("p1", "p2", "p3"):
        table.do("agree-draw", by=seat)
    table.do("start", by="p1")
    assert len(table.view("late").state.me.hand) >= 5
    assert table.game.state.tally.games == 1


def test_a_stalled_game_forgets_small_deeds_and_keeps_the_twists():
    table = started(ruleset, 3)
    table.arrange(lambda play: [note(play, str(n), twist=n == 5) for n in range(1000)])
    story = [text for _, text, _ in table.game.state.story]
    assert len(story) == LONGEST_STORY
    assert "begins as Evil" in story[0]
    assert (story[1], story[-1]) == ("5", "999")
