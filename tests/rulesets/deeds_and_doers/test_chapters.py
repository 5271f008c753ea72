import pytest

from rulesets.engine import Forbidden, Malformed, Refusal

ANSWERS = {"inspiration": "fairy tales", "where": "a mine", "who": "thieves", "why": "for gold"}


def test_four_answers_set_up_an_adventure_and_everyone_sees_them(table):
    events = table.do("set-up", **ANSWERS)
    assert table.view("p1").state.adventure.model_dump() == ANSWERS
    assert [key for event in events for key in event.data] == list(ANSWERS)


def test_the_answers_go_in_order_and_can_be_changed(table):
    table.do("set-up", inspiration="fairy tales")
    with pytest.raises(Refusal, match="first say where"):
        table.do("set-up", why="for gold")
    table.do("set-up", where="a mine")
    (event,) = table.do("set-up", inspiration="ghost stories", where="a mine")
    assert "ghost stories" in event.text
    assert table.game.state.adventure.next_question == "who"


def test_only_the_gm_sets_up(table):
    with pytest.raises(Forbidden):
        table.do("set-up", by="p1", **ANSWERS)


def test_the_page_keeps_the_latest_twelve_passages_and_the_log_all(table):
    for number in range(15):
        table.do("narrate", by="p1", text=f"Room {number}")
    assert [one.text for one in table.game.state.entries] == [f"Room {n}" for n in range(3, 15)]
    assert len(table.heard_by("p2")) == 15


def test_a_passage_cannot_be_blank(table):
    with pytest.raises(Malformed):
        table.do("narrate", text="  ")


def test_closing_a_chapter_asks_the_four_questions_anew_and_doers_keep_their_marks(table):
    table.do("set-up", **ANSWERS)
    table.do("add-condition", "Maud", name="cursed")
    (event,) = table.do("end-chapter", epilogue="They came home poor")
    assert event.text == "They came home poor. Here ends chapter 1."
    tale = table.game.state
    assert (tale.chapter, tale.adventure.next_question) == (2, "inspiration")
    assert table.derived("Maud").conditions == ["cursed"]


def test_a_chapter_stays_open_while_a_deed_is(table):
    table.do("set-up", **ANSWERS)
    table.do("call-deed", "Maud", risk="a fall", expression="d6")
    with pytest.raises(Refusal, match="still open"):
        table.do("end-chapter")
