from rulesets.valley_of_evil.controls import controls
from tests.rulesets.valley_of_evil.scenes import EVIL, GOOD, SECOND, scene


def pays_for(hand, card):
    shown = controls(scene(hand, SECOND, "QS 6H 6D 6C 7C", suspect="p2").view("p1"), {"card": card})
    paying = shown["paying"]
    return {name: paying[name]["code"] for name, reason in shown["why_not"].items() if not reason}


def test_the_picked_card_pays_where_it_can_and_another_of_the_right_suit_elsewhere():
    by_suit = {"attack": "2D", "quest": "2H"}
    picked = dict.fromkeys(["suspect", "test", "pass", "skip"], "3C")
    assert pays_for("2H 3H 2D 2C 3C", "3C") == by_suit | picked


def test_a_spare_spade_pays_for_everything_but_only_when_picked():
    assert list(pays_for("2S 3S 9D 9C 10C", "2S").values()) == ["2S"] * 6
    assert "quest" not in pays_for("2S 3S 9D 9C 10C", "9C")


def test_a_last_spade_pays_for_nothing():
    assert set(pays_for("AS 9H 9D 9C 10C", "AS").values()) == {"9H", "9D", "9C"}


def test_a_look_at_a_card_that_is_not_held_picks_the_card_just_drawn():
    assert controls(scene(GOOD, SECOND, EVIL).view("p1"), {"card": "AS"})["picked"]["code"] == "KD"


def test_no_card_is_picked_for_a_quest_beforehand():
    table = scene(GOOD, SECOND, EVIL)
    table.do("quest", by="p1")
    assert controls(table.view("p3"), {})["picked"] is None


def test_the_tester_sees_the_cards_while_ending_the_turn():
    table = scene(GOOD, SECOND, EVIL, suspect="p2")
    table.do("test", by="p1")
    table.answer(by="p2")
    shown = controls(table.view("p1"), {})["shown"]
    assert [card["code"] for card in shown] == ["4H", "5H", "4C", "5C"]


def test_a_spade_is_never_picked_unasked():
    shown = controls(scene("AS 9H 9D 9C 10C", SECOND, GOOD, drawn="KS").view("p1"), {})
    assert shown["picked"] is shown["paying"]["pass"] is shown["paying"]["skip"] is None
    assert shown["paying"]["quest"]["code"] == "9H"
