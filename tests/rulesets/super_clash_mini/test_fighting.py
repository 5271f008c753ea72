import pytest

from rulesets.engine import Refusal


def orders(table, rounds):
    seen = set()
    for _ in range(rounds):
        order = tuple(table.game.fight.order)
        for name in order:
            assert table.view().fight.active == name
            table.do("next-turn")
        seen.add(order)
    return seen


def test_turn_order_is_random_and_takes_no_dice(table):
    seen = set()
    for _ in range(40):
        assert not any(event.rolls for event in table.do("start-fight"))
        seen.add(tuple(table.game.fight.order))
        table.do("end-fight")
    assert len(seen) == 6


def test_the_order_is_drawn_once_a_fight_or_by_option_every_round(table):
    table.do("start-fight")
    assert len(orders(table, 5)) == 1
    table.do("set-options", redraw_order=True)
    assert len(orders(table, 10)) > 1


TURNS = [("move", {}), ("attack", {"target": "Brute"}), ("give-advantage", {"target": "Wisp"})]


@pytest.mark.parametrize(("first", "params"), TURNS)
def test_a_turn_is_one_of_move_attack_or_advantage(table, first, params):
    table.do("start-fight", who=["Volt"])
    table.do(first, "Volt", by="p1", **params)
    for second, its_params in TURNS:
        with pytest.raises(Refusal, match="already acted"):
            table.do(second, "Volt", by="p1", **its_params)
    assert table.do("move", "Volt")[0].kind == "override"


def test_a_player_waits_for_their_turn(table):
    table.do("start-fight", who=["Volt"])
    table.do("join-fight", "Wisp")
    with pytest.raises(Refusal, match="not Wisp’s turn"):
        table.do("attack", "Wisp", by="p2", target="Brute")


def test_the_knocked_out_get_no_turn(table):
    table.do("start-fight")
    table.do("damage", "Wisp", stat="force")
    turns = [table.do("next-turn")[-1].text for _ in range(4)]
    assert set(turns) == {"Volt’s turn.", "Brute’s turn."}


def test_an_advantage_takes_no_roll_and_is_spent_on_the_next_one_even_a_defense(table):
    (event,) = table.do("give-advantage", "Volt", by="p1", target="Wisp")
    assert not event.rolls
    table.do("attack", "Brute", target="Wisp", dice=[1, 1])
    event, *_ = table.answer(by="p2", stat="force", dice=[1, 8])
    assert [die.sides for die in event.rolls[0].dice] == [6, 8]
    assert not table["Wisp"].data.advantage


def test_an_advantage_lapses_with_the_fight(table):
    table.do("start-fight")
    table.do("give-advantage", "Volt", target="Wisp")
    table.do("end-fight")
    assert not table["Wisp"].data.advantage


def test_an_advantage_goes_to_somebody_else_who_has_none(table):
    table.do("give-advantage", "Volt", target="Wisp")
    for target, reason in [("Volt", "somebody else"), ("Wisp", "already")]:
        with pytest.raises(Refusal, match=reason):
            table.do("give-advantage", "Volt", target=target)
