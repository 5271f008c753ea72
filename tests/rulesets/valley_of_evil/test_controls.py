from rulesets.valley_of_evil.controls import controls
from tests.rulesets.valley_of_evil.scenes import EVIL, GOOD, SECOND, VERY_EVIL, scene


def pays_for(hand, card):
    shown = controls(scene(hand, SECOND, "QS 6H 6D 6C 7C", suspect="p2").view("p1"), {"card": card})
    return {name for name, reason in shown["why_not"].items() if not reason}


def test_a_picked_card_offers_what_its_suit_pays_for():
    assert pays_for(GOOD, "2C") == {"suspect", "test", "pass", "skip"}
    assert pays_for(GOOD, "2H") == {"quest", "pass", "skip"}


def test_a_spare_spade_offers_everything_and_a_last_one_nothing():
    assert len(pays_for(VERY_EVIL, "2S")) == 6
    assert pays_for(EVIL, "AS") == set()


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
