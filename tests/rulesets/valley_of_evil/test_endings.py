import pytest

from rulesets.engine import Refusal
from tests.rulesets.valley_of_evil.scenes import EVIL, GOOD, SECOND, THIRD, hand, scene

ONLY_SPADES = "2S 3S 4S 5S 6S"


def quest(third, *cards):
    table = scene(GOOD, SECOND, third)
    table.do("quest", by="p1", card="2H")
    for seat, card in zip(("p1", "p2", "p3"), cards, strict=False):
        table.answer(by=seat, card=card)
    return table


def ending(table):
    return table.view("onlooker").state.ending


def test_a_quest_of_hearts_wins_for_good():
    assert [one.won for one in ending(quest(EVIL, "3H", "4H", "8H")).players] == [True, True, False]


def test_a_quest_of_clubs_wins_for_evil():
    assert ending(quest(EVIL, "2C", "4C", "8C")).winner == "evil"


def test_a_quest_of_diamonds_wins_nothing():
    assert ending(quest(EVIL, "2D", "4D", "8D")) is None


def test_otherwise_the_cards_are_shown_and_each_player_gets_one_back_at_random():
    returned = set()
    for skipped in range(15):
        table = quest(EVIL, "3H", "4H")
        table.dice.shuffled(range(skipped))
        table.answer(by="p3", card="8C")
        assert table.view("onlooker").state.last_quest.cards == ["3H", "4H", "8C"]
        (back,) = hand(table, "p3") - {"AS", "8H", "8D", "9C"}
        returned.add(back)
    assert returned == {"3H", "4H", "8C"}


def test_not_even_a_spare_spade_joins_a_quest():
    with pytest.raises(Refusal, match="Spade cannot be added"):
        quest("2S 3S 9H 9D 10C", "3H", "4H", "2S")


def test_a_player_with_only_spades_adds_nothing_and_good_cannot_win():
    table = quest(ONLY_SPADES, "3H", "4H", None)
    assert (ending(table), hand(table, "p3")) == (None, set(ONLY_SPADES.split()))


def test_evil_can_win_a_quest_to_which_a_player_added_nothing():
    assert ending(quest(ONLY_SPADES, "2C", "4C", None)).winner == "evil"


def eliminate_the_second(*hands):
    table = scene(*hands, suspect="p2")
    table.do("attack", by="p1")
    table.answer(by="p2", defend=False)
    return table


def test_with_no_evil_left_play_goes_on_until_a_quest_is_won():
    table = eliminate_the_second(GOOD, EVIL, THIRD)
    assert ending(table) is None
    table.do("quest", by="p3")
    assert set(table.view("p2").state.asked) == {"p1", "p3"}
    table.answer(by="p1", card="2H")
    table.answer(by="p3", card="7H")
    assert ending(table).winner == "good"


def test_with_no_good_left_evil_wins_and_the_dead_lose_with_their_side():
    table = eliminate_the_second(EVIL, SECOND, "2S 3H 3D 3C 2C")
    assert [one.won for one in ending(table).players] == [True, False, True]
    assert ending(table).players[1].hand == SECOND.split()


def test_a_lone_survivors_side_wins_with_its_dead():
    table = eliminate_the_second(GOOD, SECOND, EVIL)
    table.do("skip", by="p3")
    table.do("suspect", by="p1", target="p3")
    table.do("end-turn", by="p1")
    table.do("skip", by="p3")
    table.do("attack", by="p1")
    table.answer(by="p3", defend=False)
    assert [one.won for one in ending(table).players] == [True, True, False]
    assert [one.wins for one in table.game.state.tally.scores.values()] == [1, 1, 0]


def test_the_living_may_agree_a_draw():
    table = eliminate_the_second(GOOD, SECOND, EVIL)
    table.do("agree-draw", by="p1")
    assert ending(table) is None
    table.do("agree-draw", by="p3")
    assert not any(one.won for one in ending(table).players)


def test_one_refusal_ends_a_proposed_draw():
    table = scene(GOOD, SECOND, EVIL)
    table.do("agree-draw", by="p1")
    table.do("agree-draw", by="p2", agree=False)
    assert table.game.state.for_draw == []


def test_an_elimination_does_not_turn_earlier_votes_into_a_draw():
    table = scene(GOOD, SECOND, EVIL, suspect="p2")
    table.do("agree-draw", by="p1")
    table.do("agree-draw", by="p3")
    table.do("attack", by="p1")
    table.answer(by="p2", defend=False)
    assert (ending(table), table.game.state.for_draw) == (None, [])


def test_votes_for_a_draw_lapse_when_somebody_plays_on():
    table = scene(GOOD, SECOND, EVIL)
    table.do("agree-draw", by="p2")
    table.do("agree-draw", by="p3")
    table.do("skip", by="p1")
    table.do("agree-draw", by="p1")
    assert (ending(table), table.game.state.for_draw) == (None, ["p1"])


def test_a_draw_in_the_middle_of_a_quest_puts_the_cards_back():
    table = quest(EVIL, "3H", "4H")
    for seat in ("p1", "p2", "p3"):
        table.do("agree-draw", by=seat)
    assert [len(one.hand) for one in ending(table).players] == [5, 5, 5]
    assert table.game.prompts == []


def test_the_true_story_is_told_at_the_end():
    table = scene(EVIL, SECOND, GOOD)
    table.do("avoid", by="p1")
    for seat in ("p1", "p2", "p3"):
        table.do("agree-draw", by=seat)
    first = ending(table).story[0]
    assert first.text == "Player 1 pretends to avoid corruption, and discards the King of Diamonds."
    assert first.twist
