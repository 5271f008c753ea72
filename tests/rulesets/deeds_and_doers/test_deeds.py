from dataclasses import replace

import pytest

from rulesets.deeds_and_doers import ruleset
from rulesets.engine import Forbidden, Malformed, Refusal


def call(table, doer="Maud", **params):
    return table.do("call-deed", doer, **{"risk": "a long fall", "expression": "2d6", **params})


def test_the_gm_names_the_risk_the_player_rolls_and_the_gm_records_the_outcome(table):
    call(table, deed="leap the chasm")
    table.answer(by="p1", dice=[2, 3])
    assert not table.view("p1").prompts
    table.answer(outcome="She caught the far ledge", condition="bruised")
    assert [event.text for event in table.heard_by("p2")] == [
        "Maud was called to a deed: leap the chasm. The risk: a long fall.",
        "Maud dared a deed: leap the chasm. The risk: a long fall.",
        "So it went for Maud: She caught the far ledge.",
        "Maud gains a condition: bruised.",
    ]
    (entry,) = table.view("p2").state.entries
    assert (entry.total, entry.condition) == (5, "bruised")


@pytest.mark.parametrize("faces", [[1, 1], [6, 6]])
def test_the_dice_are_never_judged(table, faces):
    call(table)
    (event,) = table.answer(by="p1", dice=faces)
    assert (event.rolls[0].total, event.tone, event.data) == (sum(faces), "", {})


def test_a_call_must_name_a_risk(table):
    with pytest.raises(Malformed, match="Risk"):
        call(table, risk=" ")


def test_until_the_table_has_dice_each_call_asks_which(table):
    call(table, expression="d20")
    with pytest.raises(Malformed, match="Which dice"):
        table.do("call-deed", "Hob", risk="a bite")


def test_the_tables_dice_serve_every_call_that_names_none(table):
    table.do("set-options", expression="3d8")
    table.do("call-deed", "Maud", risk="a bite")
    call(table, "Hob", expression="d4", remember=True)
    assert [one.data["expression"] for one in table.game.prompts] == ["3d8", "d4"]
    assert table.game.options.expression == "d4"


def test_dice_that_cannot_be_read_are_refused_at_once(table):
    with pytest.raises(Malformed, match="Cannot read"):
        table.do("set-options", expression="two dice")
    with pytest.raises(Malformed, match="Cannot read"):
        call(table, expression="2d")


def test_only_the_gm_calls_and_records_and_only_the_doers_player_rolls(table):
    with pytest.raises(Forbidden):
        call(table, by="p1")
    call(table)
    with pytest.raises(Forbidden):
        table.do("answer", by="p2", prompt=table.game.prompts[0].id)
    table.answer(by="p1")
    with pytest.raises(Forbidden):
        table.do("answer", by="p1", prompt=table.game.prompts[0].id, outcome="I win")


def test_the_gm_never_rolls(table):
    with pytest.raises(Refusal, match="Only players roll"):
        call(table, "Troll")
    for actor in (None, "Troll"):
        with pytest.raises(Refusal, match="GM never rolls"):
            table.do("roll", actor, expression="d6")
    assert table.do("roll", by="p1", expression="d6", dice=[4])[0].rolls[0].total == 4
    assert table.do("roll", expression="d6", override=True)[0].kind == "override"


def test_the_gm_can_roll_for_a_doer_whose_player_has_no_phone(table):
    call(table)
    assert table.answer(dice=[4, 4], modifier=-1)[0].rolls[0].total == 7


def test_a_call_to_everyone_asks_each_doer_who_is_here(table):
    table.add("Away", absent=True)
    call(table, None)
    assert [one.character for one in table.game.prompts] == ["Maud", "Hob"]


def test_a_deed_can_be_left_undone(table):
    call(table)
    table.answer(by="p1", withdraw=True)
    assert (table.game.prompts, table.game.state.entries) == ([], [])


def test_a_player_with_real_dice_types_them(table):
    def real_dice(play):
        play.game.seats["p1"] = replace(play.game.seats["p1"], real_dice=True)

    table.arrange(real_dice)
    call(table)
    table.answer(by="p1")
    table.do("answer", by="p1", prompt=table.game.prompts[-1].id, faces=[6, 3])
    (prompt,) = table.game.prompts
    assert "The dice gave 9" in prompt.text


def test_an_outcome_can_be_recorded_after_the_doer_has_left(table):
    call(table)
    table.answer(by="p1")
    table.do("archive", "Maud")
    (event,) = table.answer(outcome="She was not seen again.", condition="lost")
    assert event.text == "So it went for Maud: She was not seen again."


def test_there_are_no_hit_points_or_fights_and_the_gm_hands_out_conditions(table):
    assert not {"damage", "heal", "attack", "start-fight"} & set(ruleset.action_named)
    table.do("add-condition", "Hob", name="limping")
    for name in ("add-condition", "remove-condition"):
        with pytest.raises(Forbidden):
            table.do(name, "Hob", by="p2", name="limping")
    table.do("remove-condition", "Hob", name="Limping")
    assert table.derived("Hob").conditions == []
