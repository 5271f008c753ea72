import pytest

from rulesets.engine import Forbidden, Refusal
from tests.rulesets.valley_of_evil.scenes import (
    EVIL,
    GOOD,
    SECOND,
    VERY_EVIL,
    hand,
    on_offer,
    scene,
    side,
)


def test_good_declares_the_true_suit_and_cannot_lie():
    table = scene(GOOD, SECOND, EVIL)
    with pytest.raises(Refusal, match="Only Evil may lie"):
        table.do("pass", by="p1", target="p2", card="2C", suit="hearts")
    table.do("pass", by="p1", target="player 2", card="2C")
    assert table.view("p3").state.offer.suit == "clubs"


def test_nobody_declares_spades():
    with pytest.raises(Refusal, match="“hearts”, “diamonds” or “clubs”"):
        scene(VERY_EVIL, SECOND, GOOD).do("pass", by="p1", target="p2", card="2S", suit="spades")


@pytest.mark.parametrize(("target", "reason"), [("p1", "yourself"), ("Zed", "Nobody called Zed")])
def test_a_card_goes_to_another_player(target, reason):
    with pytest.raises(Refusal, match=reason):
        scene(GOOD, SECOND, EVIL).do("pass", by="p1", target=target)


def test_only_the_other_player_answers():
    table = scene(GOOD, SECOND, EVIL)
    table.do("pass", by="p1", target="p2")
    with pytest.raises(Forbidden):
        table.do("answer", by="p1", prompt=table.game.prompts[0].id, accept=True)


def test_a_rejected_card_is_discarded_unseen():
    table = scene(VERY_EVIL, SECOND, GOOD)
    table.do("pass", by="p1", target="p2", card="2S", suit="Club")
    table.answer(by="p2", accept=False)
    assert (table.game.state.discards, side(table, "p2")) == (["2S"], "good")
    assert not any("Spade" in event.text for event in table.heard_by("p2"))


def test_whoever_accepts_discards_a_different_card():
    table = scene(GOOD, SECOND, EVIL)
    table.do("pass", by="p1", target="p2", card="2H")
    table.answer(by="p2", accept=True)
    with pytest.raises(Refusal, match="keep the card"):
        table.answer(by="p2", card="2H")
    table.answer(by="p2", card="4C")
    assert hand(table, "p2") == {"2H", "4H", "5H", "4D", "5C"}


def test_accepting_a_spade_turns_a_player_evil_and_each_knows_the_other():
    table = scene(VERY_EVIL, SECOND, GOOD)
    table.do("pass", by="p1", target="p2", card="2S")
    table.answer(by="p2", accept=True)
    assert side(table, "p2") == "evil"
    assert [table.view(s).state.me.notes.evil for s in ("p1", "p2", "p3")] == [["p2"], ["p1"], []]


def test_an_evil_player_who_accepts_a_spade_may_discard_their_old_one():
    table = scene(VERY_EVIL, EVIL, GOOD)
    table.do("pass", by="p1", target="p2", card="2S")
    table.answer(by="p2", accept=True)
    table.answer(by="p2", card="AS")
    assert side(table, "p2") == "evil"


def test_the_passer_has_another_turn_with_a_draw_and_no_pass():
    table = scene(GOOD, SECOND, EVIL, deck="QC KC")
    table.do("pass", by="p1", target="p2", card="2H")
    table.answer(by="p2", accept=False)
    assert table.view("p1").state.me.drawn == "QC"
    assert on_offer(table, "p1") == {"suspect", "quest", "skip"}
    table.do("skip", by="p1")
    assert "pass" in on_offer(table, "p2")


def test_a_strike_comes_only_after_the_last_action_of_the_turn():
    table = scene(VERY_EVIL, SECOND, GOOD, suspect="p2")
    table.do("pass", by="p1", target="p2", card="9H")
    assert on_offer(table, "p1") == set()
    table.answer(by="p2", accept=False)
    assert "strike" not in on_offer(table, "p1")
    table.do("skip", by="p1")
    assert on_offer(table, "p1") == {"strike", "end-turn"}


def test_evil_wins_when_the_last_good_player_is_turned():
    table = scene(VERY_EVIL, SECOND, EVIL)
    table.do("pass", by="p1", target="p2", card="2S")
    table.answer(by="p2", accept=True)
    table.answer(by="p2")
    assert all(one.won for one in table.view("onlooker").state.ending.players)
