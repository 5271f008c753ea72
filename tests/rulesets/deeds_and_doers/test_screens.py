from rulesets.deeds_and_doers import screens


def odds(table, expression, **look):
    table.do("call-deed", "Maud", risk="a fall", expression=expression)
    view = table.view("p1")
    return screens.prompt(view, view.prompts[0], look)["odds"]


def test_a_deed_shows_its_range_and_the_chance_of_reaching_each_total(table):
    assert odds(table, "d4", modifier="1") == {
        "lowest": 2,
        "highest": 5,
        "mean": "3.5",
        "reaching": [(3, "75%"), (4, "50%"), (5, "25%")],
    }


def test_exploding_dice_have_no_highest_total(table):
    assert odds(table, "d6!")["highest"] is None


def test_dice_whose_odds_cannot_be_had_still_get_their_prompt(table):
    assert odds(table, "500d1000kh250") is None


def test_only_the_gm_gets_the_form_that_calls_a_deed(table):
    assert "call" in screens.board(table.view("gm"), {})
    assert "call" not in screens.board(table.view("p1"), {})


def test_once_the_four_answers_are_given_the_call_stands_above_the_chronicle(table):
    assert list(screens.board(table.view("gm"), {})) == ["chapter", "chronicle", "call"]
    table.do("set-up", inspiration="fairy tales", where="a mill", who="two geese", why="for bread")
    assert list(screens.board(table.view("gm"), {})) == ["call", "chapter", "chronicle"]
