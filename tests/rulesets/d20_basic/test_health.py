import pytest

from rulesets.engine import Refusal
from tests.rulesets.d20_tables import STURDY, fight, new_table, next_turns, whose_turn

POTIONS = [{"kind": "potion", "quantity": 2}]


def pair(**patient):
    """A is well and has potions. B is the patient, of level 5 with 20 HP at most."""
    table = new_table()
    table.add("A", {"items": POTIONS, "scores": {"wis": 14}}, owner="p1")
    table.add("B", {**STURDY, "items": POTIONS, **patient}, owner="p2")
    return table


def state(table, name="B"):
    return table[name].data.hp, table.derived(name).status


@pytest.mark.parametrize(
    ("amount", "expected"),
    [(19, (1, "ok")), (20, (0, "dying")), (29, (-9, "dying")), (30, (-10, "dead"))],
)
def test_at_zero_a_character_is_dying_and_at_minus_ten_dead(amount, expected):
    table = pair()
    table.do("damage", "B", amount=amount)
    assert state(table) == expected


@pytest.mark.parametrize("stable", [False, True])
@pytest.mark.parametrize(("name", "params"), [("attack", {"target": "A"}), ("drink-potion", {})])
def test_the_unconscious_take_no_actions(stable, name, params):
    with pytest.raises(Refusal, match="unconscious"):
        pair(hp=0, stable=stable).do(name, "B", by="p2", **params)


@pytest.mark.parametrize(
    ("hp", "face", "expected"),
    [(0, 19, (-1, "dying")), (0, 20, (0, "stable")), (-9, 1, (-10, "dead"))],
)
def test_the_dying_roll_when_their_turn_comes_up(hp, face, expected):
    table = fight()
    table.do("edit", "B", hp=hp)
    table.do("next-turn", dice=[face])
    assert state(table) == expected


def test_the_dying_roll_once_a_round_even_if_their_turn_comes_twice():
    table = fight()
    table.do("damage", "B", amount=20)
    table.do("next-turn", dice=[5])
    table.do("delay", "B")
    assert next_turns(table, 1) == "B"
    table.do("leave-fight", "B")
    table.do("join-fight", "B", dice=[20])
    assert state(table) == (-1, "dying")


def test_a_stable_character_loses_no_more_hp():
    table = fight()
    table.do("edit", "B", hp=-3, stable=True)
    next_turns(table, 6)
    assert state(table) == (-3, "stable")


@pytest.mark.parametrize(("amount", "expected"), [(0, (-3, "stable")), (1, (-4, "dying"))])
def test_a_stable_character_who_is_hurt_is_dying_again(amount, expected):
    table = pair(hp=-3, stable=True)
    table.do("damage", "B", amount=amount)
    assert state(table) == expected


@pytest.mark.parametrize(
    ("stable", "amount", "expected"),
    [
        (False, 4, (0, "dying")),
        (True, 4, (0, "stable")),
        (False, 5, (1, "ok")),
        (True, 5, (1, "ok")),
        (False, 99, (20, "ok")),
    ],
)
def test_healing_counts_up_from_below_zero_and_stops_at_the_maximum(stable, amount, expected):
    table = pair(hp=-4, stable=stable)
    table.do("heal", "B", amount=amount)
    assert state(table) == expected


def test_someone_who_woke_and_falls_again_is_dying_not_stable():
    table = pair(hp=0, stable=True)
    table.do("heal", "B", amount=1)
    table.do("damage", "B", amount=1)
    assert state(table) == (0, "dying")


def test_the_dead_cannot_be_healed_unless_the_gm_overrides():
    table = pair(hp=-10)
    for name, actor, params in [
        ("heal", "B", {"amount": 15}),
        ("give-potion", "A", {"target": "B"}),
        ("rest", "B", {}),
    ]:
        with pytest.raises(Refusal):
            table.do(name, actor, **params)
    table.do("heal", "B", amount=15, override=True)
    assert state(table) == (5, "ok")


@pytest.mark.parametrize(
    ("patient", "expected"),
    [
        ({"hp": 3}, (8, "ok")),
        ({"hp": 18}, (20, "ok")),
        ({"hp": -7, "stable": True}, (-2, "stable")),
        ({"hp": -4, "stable": True}, (1, "ok")),
    ],
)
def test_rest_gives_back_one_hp_a_level(patient, expected):
    table = pair(**patient)
    table.do("rest", "B", by="p2")
    assert state(table) == expected


def test_the_dying_cannot_rest_but_the_others_can():
    table = pair(hp=-1)
    with pytest.raises(Refusal, match="cannot rest"):
        table.do("rest", "B", by="p2")
    table.do("damage", "A", amount=2)
    table.do("rest")
    assert (state(table, "A"), state(table)) == ((3, "ok"), (-1, "dying"))


def test_a_players_rest_is_for_their_own_characters():
    table = pair(hp=3)
    table.do("rest", by="p1")
    assert state(table) == (3, "ok")


def test_ending_a_fight_with_someone_dying_asks_the_gm_who_may_play_on():
    table = fight()
    table.do("damage", "B", amount=20)
    table.do("end-fight")
    assert not table.view("p2").prompts
    table.answer(choice="play-on")
    assert (whose_turn(table), state(table)) == (("A", 1), (0, "dying"))


@pytest.mark.parametrize(
    ("faces", "expected"), [([1] * 10, (-10, "dead")), ([1, 19, 20], (-2, "stable"))]
)
def test_or_may_roll_the_remaining_rounds_at_once(faces, expected):
    table = fight()
    table.do("damage", "B", amount=20)
    table.do("end-fight")
    table.answer(choice="roll", dice=faces)
    assert (table.game.fight, state(table)) == (None, expected)


def test_a_dying_foe_does_not_hold_up_the_end():
    table = fight()
    table.do("damage", "C", amount=20)
    table.do("end-fight")
    assert table.game.fight is None


def test_the_gm_moves_dying_on_when_there_is_no_fight():
    table = pair(hp=0)
    table.add("away", {"hp": 0}, absent=True)
    table.do("dying-round", dice=[7])
    assert (state(table), state(table, "away")) == ((-1, "dying"), (0, "dying"))


def test_a_minor_foe_is_simply_out_at_zero():
    table = fight()
    table.do("mark", "C", minor=True)
    table.do("damage", "C", amount=20)
    assert next_turns(table, 3) == "BAB"
    assert state(table, "C") == (0, "out")
