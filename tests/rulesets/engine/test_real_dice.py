import pytest

from rulesets.engine import Forbidden, Malformed, Refusal
from tests.rulesets.d20_tables import fight, known_to, new_table, texts, whose_turn


def asked(table, seat):
    return [prompt.data["sides"] for prompt in table.view(seat).prompts]


def faces(events):
    return [(die.face, die.typed) for one in events for roll in one.rolls for die in roll.dice]


@pytest.fixture
def attacking():
    table = fight(real_dice=["p1"])
    table.do("attack", "A", by="p1", target="B")
    return table


def test_each_roll_of_an_action_is_asked_for_in_turn_and_nothing_happens_meanwhile(attacking):
    assert asked(attacking, "p1") == [[20]]
    assert faces(attacking.answer(by="p1", faces=[18])) == [(18, True)]
    assert (asked(attacking, "p1"), attacking.view().fight.spent) == ([[6]], {"A": ["major"]})
    assert faces(attacking.answer(by="p1", faces=[4])) == [(18, True), (4, True)]
    assert (attacking["B"].data.hp, attacking.game.prompts, attacking.game.suspended) == (
        16,
        [],
        {},
    )


def test_others_see_who_is_waited_for_but_cannot_answer(attacking):
    assert (attacking.view("p2").waiting_for, asked(attacking, "p2")) == (["Player 1"], [])
    with pytest.raises(Forbidden):
        attacking.do("answer", by="p2", prompt=attacking.game.prompts[0].id, faces=[1])


def test_the_gm_can_answer_for_anyone_and_the_app_can_roll_after_all(attacking):
    attacking.answer(faces=[20])
    assert [typed for _, typed in faces(attacking.answer(by="p1"))] == [True, False]


@pytest.mark.parametrize("typed", [[0], [21], [], [3, 4]])
def test_a_wrong_answer_is_refused_and_the_prompt_stays(attacking, typed):
    with pytest.raises(Malformed):
        attacking.answer(by="p1", faces=typed)
    assert asked(attacking, "p1") == [[20]]


def test_a_prompt_is_answered_once(attacking):
    prompt = attacking.game.prompts[0].id
    attacking.answer(by="p1", faces=[20])
    with pytest.raises(Refusal, match="answered already"):
        attacking.do("answer", by="p1", prompt=prompt, faces=[2])


def test_cancelling_cannot_hide_the_faces_so_far(attacking):
    attacking.answer(by="p1", faces=[19])
    attacking.answer(by="p1", cancel=True)
    assert faces(attacking.heard_by("p2")) == [(19, True)]
    assert (attacking["B"].data.hp, attacking.game.suspended) == (20, {})


def test_pressing_twice_asks_once(attacking):
    with pytest.raises(Refusal, match="already waiting"):
        attacking.do("attack", "A", by="p1", target="B")


def test_a_roll_that_play_has_overtaken_no_longer_applies(attacking):
    attacking.do("archive", "B")
    assert "That roll no longer applies." in texts(attacking.answer(by="p1", faces=[20]))
    assert (attacking.view().fight.spent, attacking.game.prompts) == ({"A": []}, [])


def test_faces_sent_with_a_request_are_used_in_the_order_rolled():
    table = fight()
    events = table.do("attack", "A", by="p1", target="B", dice=[15, 6])
    assert (faces(events), table["B"].data.hp) == ([(15, True), (6, True)], 14)


def test_too_few_faces_leave_a_prompt():
    table = fight()
    table.do("attack", "A", by="p1", target="B", dice=[15])
    assert asked(table, "p1") == [[6]]


@pytest.mark.parametrize("typed", [[21], [0], [15, 7], [15, 6, 1]])
def test_an_impossible_or_surplus_face_is_malformed(typed):
    with pytest.raises(Malformed) as refusal:
        fight().do("attack", "A", by="p1", target="B", dice=typed)
    assert refusal.value.field == "dice"


def test_a_player_cannot_type_another_seats_dice():
    table = fight()
    with pytest.raises(Malformed):
        table.do("opposed-check", "A", by="p1", ability="str", target="B", dice=[20, 1])


@pytest.fixture
def starting():
    table = new_table(real_dice=["p1", "p2"])
    table.add("F", npc=True)
    table.add("A", owner="p1")
    table.add("B", owner="p2")
    table.do("start-fight")
    return table


def test_everyone_is_asked_for_initiative_at_once_and_answers_in_any_order(starting):
    foe = faces(starting.heard_by("gm"))[0][0]
    starting.answer(by="p2", faces=[7])
    assert starting.game.fight is None
    starting.answer(by="p1", faces=[12])
    assert starting.view().fight.initiative == {"F": foe + 1, "A": 13, "B": 8}


def test_a_foes_faces_so_far_are_for_the_gm_alone(starting):
    assert faces(starting.heard_by("p1")) == []


def test_typed_faces_stay_with_their_roller_when_the_cast_changes_meanwhile(starting):
    starting.answer(by="p2", faces=[7])
    starting.do("archive", "F")
    starting.answer(by="p1", faces=[12])
    assert starting.view().fight.initiative == {"A": 13, "B": 8}


def test_newcomers_can_be_rolled_for():
    table = fight(real_dice=["gm"])
    table.do("add-foes", name="2 goblins")
    for face in (20, 1):
        table.answer(faces=[face])
    names = [table[key].name for key in table.game.fight.order]
    assert names == ["A", "B", "Goblin 1", "C", "Goblin 2"]  # 25, 23, 22, 21 and 3


def test_a_next_turn_that_waited_does_not_end_a_later_turn():
    table = fight(real_dice=["p2"])
    table.do("damage", "B", amount=20)
    table.do("next-turn")
    table.do("give-turn", "C")
    table.answer(by="p2", faces=[3])
    assert whose_turn(table) == ("C", 1)


def test_the_gms_secret_roll_for_a_player_does_not_ask_that_player():
    table = fight(real_dice=["gm", "p1"])
    before = known_to(table, "p1")
    table.do("check", "A", ability="wis", secret=True)
    assert known_to(table, "p1") == before
    assert faces(table.answer(faces=[9])) == [(9, True)]
    assert known_to(table, "p1") == before


def test_a_players_secret_roll_keeps_nobody_waiting():
    table = fight(real_dice=["p1"])
    before = known_to(table, "p2")
    table.do("roll", by="p1", expression="2d6", secret=True)
    assert known_to(table, "p2") == before
    table.answer(by="p1", faces=[1, 2])
    assert known_to(table, "p2") == before


def test_an_exploding_die_is_asked_for_again():
    table = new_table(real_dice=["p1"])
    table.do("roll", by="p1", expression="d6!")
    table.answer(by="p1", faces=[6])
    assert table.answer(by="p1", faces=[2])[-1].rolls[0].total == 8


def test_an_absent_players_dice_are_the_gms():
    table = new_table(real_dice=["p1"])
    table.add("A", owner="p1", absent=True)
    assert table.do("check", "A", ability="str")[-1].kind == "check"


def test_the_dice_of_someone_who_leaves_are_waited_for_no_longer(attacking):
    attacking.do("archive", "A")
    assert (attacking.game.prompts, attacking.game.suspended) == ([], {})


def test_a_question_whose_answer_waits_for_dice_is_put_aside_until_that_is_cancelled():
    table = fight(real_dice=["p2"])
    table.do("damage", "B", amount=20)
    table.do("end-fight")
    question = table.game.prompts[0].id
    table.answer(choice="roll")
    assert [prompt.kind for prompt in table.view().prompts] == ["dice"]
    with pytest.raises(Refusal, match="answered already"):
        table.do("answer", prompt=question, choice="play-on")
    table.answer(cancel=True)
    assert [prompt.id for prompt in table.view().prompts] == [question]
    table.answer(choice="roll")
    table.answer(by="p2", faces=[20])
    assert (table.game.fight, table.game.prompts) == (None, [])
