import pytest

from rulesets.engine import Refusal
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


def attacked(victim, **more):
    table = scene(GOOD, victim, THIRD, "QS JS QD JD QC", suspect="p2", **more)
    table.do("attack", by="p1")
    return table


def struck(**more):
    table = scene(VERY_EVIL, SECOND, GOOD, suspect="p2", **more)
    table.do("skip", by="p1", card="KD")
    table.do("strike", by="p1", card="2S")
    return table


def test_the_suspect_discards_a_heart_draws_a_replacement_and_stays_the_suspect():
    table = attacked(SECOND, deck="KC")
    table.answer(by="p2", card="4H")
    table.answer(by="p2")
    assert hand(table, "p2") == {"5H", "4D", "4C", "5C", "KC"}
    assert table.view("p1").state.suspect == "p2"


def test_a_suspect_with_no_heart_is_eliminated_and_their_hand_and_club_are_discarded():
    table = attacked("4D 5D 4C 5C 8C")
    with pytest.raises(Refusal, match="takes a Heart"):
        table.answer(by="p2", defend=True)
    table.answer(by="p2")
    assert set(table.game.state.discards) == {"2D", "4D", "5D", "4C", "5C", "8C", "AC"}
    assert table.view("p1").state.suspect is None
    assert table.view("p2").why_not("agree-draw") == "You have been eliminated."


def test_a_suspect_may_decline_to_defend_and_is_no_target_afterwards():
    table = attacked(SECOND)
    table.answer(by="p2", defend=False)
    with pytest.raises(Refusal, match="Player 2 has been eliminated"):
        table.do("suspect", by="p3", target="p2")


def test_a_spare_spade_defends_but_a_last_one_does_not():
    table = attacked("2S 3S 4D 4C 5C")
    table.answer(by="p2")
    assert "2S" in table.game.state.discards
    with pytest.raises(Refusal, match="last Spade"):
        attacked("2S 5D 4D 4C 5C").answer(by="p2", card="2S")


def test_a_good_suspect_who_draws_a_spade_discards_it_and_draws_again():
    table = attacked(SECOND, deck="KS 10S KC")
    table.answer(by="p2", card="4H")
    with pytest.raises(Refusal, match="must discard it"):
        table.answer(by="p2", keep=True)
    for _ in range(3):
        assert side(table, "p2") == "good"
        table.answer(by="p2")
    assert hand(table, "p2") == {"5H", "4D", "4C", "5C", "KC"}


@pytest.mark.parametrize(("answers", "gained"), [([True], "KS"), ([False, True], "KC")])
def test_an_evil_suspect_may_keep_a_spade_or_draw_again(answers, gained):
    table = attacked(EVIL, deck="KS KC")
    table.answer(by="p2", card="8H")
    for keep in answers:
        table.answer(by="p2", keep=keep)
    assert hand(table, "p2") - set(EVIL.split()) == {gained}


def test_only_a_spade_is_drawn_again():
    table = attacked(EVIL, deck="KC")
    table.answer(by="p2")
    with pytest.raises(Refusal, match="Only a Spade"):
        table.answer(by="p2", keep=False)


def test_a_strike_takes_a_spare_spade():
    table = scene(EVIL, SECOND, GOOD, suspect="p2")
    table.do("skip", by="p1")
    with pytest.raises(Refusal, match="spare Spade"):
        table.do("strike", by="p1")


def test_a_strike_is_public():
    assert struck().heard_by("onlooker")[-1].text == "Player 1 makes an Evil Strike on Player 2."


def test_after_a_strike_the_suspect_draws_first_and_the_striker_keeps_even_a_spade():
    table = struck(deck="KC KS")
    table.answer(by="p2")
    table.answer(by="p2")
    assert "KC" in hand(table, "p2")
    assert hand(table, "p1") == {"3S", "9H", "9D", "10C", "KS"}
    assert (table.game.state.active, on_offer(table, "p1")) == ("p2", set())


def test_the_striker_draws_back_up_when_the_suspect_falls():
    table = struck(deck="KC")
    table.answer(by="p2", defend=False)
    assert hand(table, "p1") == {"3S", "9H", "9D", "10C", "KC"}


def test_a_strike_may_follow_an_attack():
    table = scene(VERY_EVIL, SECOND, GOOD, suspect="p2")
    table.do("attack", by="p1")
    table.answer(by="p2")
    table.answer(by="p2")
    assert on_offer(table, "p1") == {"strike", "end-turn"}
