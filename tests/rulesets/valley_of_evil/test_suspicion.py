import pytest

from rulesets.engine import Refusal
from tests.rulesets.valley_of_evil.scenes import EVIL, GOOD, SECOND, hand, on_offer, scene


def test_there_is_one_suspect_and_the_earlier_club_is_discarded():
    table = scene(GOOD, SECOND, EVIL, suspect="p2")
    table.do("suspect", by="p1", target="p3", card="2C")
    assert (table.view("p2").state.suspect, table.game.state.discards) == ("p3", ["AC"])


@pytest.mark.parametrize("suspect", [None, "p1"])
def test_somebody_else_must_be_the_suspect_to_test_attack_or_strike(suspect):
    table = scene("2S 3S 9H 9D 10C", SECOND, GOOD, suspect=suspect)
    assert not {"test", "attack"} & on_offer(table, "p1")
    table.do("skip", by="p1")
    assert on_offer(table, "p1") == set()


def test_a_good_suspect_must_hide_a_diamond():
    table = scene(GOOD, SECOND, EVIL, suspect="p2")
    table.do("test", by="p1")
    with pytest.raises(Refusal, match="must hide a Diamond"):
        table.answer(by="p2", card="4H")


def test_a_good_suspect_with_no_diamond_hides_any_card():
    table = scene(GOOD, "4H 5H 6H 4C 5C", EVIL, suspect="p2")
    table.do("test", by="p1")
    table.answer(by="p2", card="5C")
    assert table.view("p1").state.me.notes.tests["p2"].cards == ["4H", "5H", "6H", "4C"]


def test_evil_may_hide_its_last_spade_and_the_tester_alone_sees_the_rest():
    table = scene(GOOD, SECOND, EVIL, suspect="p3")
    table.do("test", by="p1")
    table.answer(by="p3", card="AS")
    assert hand(table, "p3") == set(EVIL.split())
    told = {s: "8 of Diamonds" in str(table.heard_by(s)) for s in ("p1", "p2", "onlooker")}
    assert told == {"p1": True, "p2": False, "onlooker": False}
    assert table.view("p1").state.me.notes.evil == []


def test_a_spade_on_show_proves_the_suspect_evil_to_the_tester():
    table = scene(GOOD, SECOND, EVIL, suspect="p3")
    table.do("test", by="p1")
    table.answer(by="p3", card="8D")
    assert table.view("p1").state.me.notes.evil == ["p3"]
