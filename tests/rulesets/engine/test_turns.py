import pytest

from rulesets.engine import Refusal
from rulesets.engine.documents import load_game
from tests.rulesets.d20_tables import fight, known_to, new_table, next_turns, whose_turn


def test_the_order_repeats_each_round():
    table = fight()
    assert next_turns(table, 4) == "BCAB"
    assert whose_turn(table) == ("B", 2)


def test_when_someone_above_leaves_the_active_one_stays_and_the_next_is_next():
    table = fight()
    next_turns(table, 1)
    table.do("leave-fight", "A")
    assert (whose_turn(table), next_turns(table, 2)) == (("B", 1), "CB")


def test_when_someone_joins_above_the_active_one_stays_and_the_next_is_next():
    table = fight()
    next_turns(table, 1)
    table.do("join-fight", table.add("D", {"level": 5}), dice=[19])
    assert (whose_turn(table), next_turns(table, 4)) == (("B", 1), "CADB")


@pytest.mark.parametrize(
    ("name", "params"), [("leave-fight", {}), ("archive", {}), ("sit-out", {"absent": True})]
)
def test_when_the_last_leaves_on_their_turn_the_next_round_begins(name, params):
    table = fight()
    next_turns(table, 2)
    table.do(name, "C", **params)
    assert whose_turn(table) == ("A", 2)


def test_the_fight_ends_when_the_last_combatant_leaves():
    table = fight("A")
    table.do("leave-fight", "A", by="p1")
    assert table.game.fight is None


def tied(seed):
    table = new_table(seed=seed)
    for name in "ABC":
        table.add(name)
    table.do("start-fight", dice=[10, 10, 10])
    return table


def test_a_tie_is_drawn_once_and_is_the_same_for_everyone_and_after_a_reload():
    table = tied(0)
    order = table.view().fight.order
    next_turns(table, 7)
    assert table.view("p1").fight.order == table.view("onlooker").fight.order == order
    assert load_game(table.ruleset, table.snapshot.image, []).fight.order == order


def test_a_tie_can_fall_any_way():
    assert len({tuple(tied(seed).game.fight.order) for seed in range(40)}) == 6


def test_a_gms_reordering_lasts():
    table = fight()
    table.do("reorder", "C", before="B")
    assert next_turns(table, 6) == "CBACBA"


@pytest.mark.parametrize(("before", "turns"), [(None, "CDACDB"), ("A", "CDBACD"), ("D", "CDACBD")])
def test_moving_the_active_one_costs_nobody_a_turn_and_gives_nobody_two(before, turns):
    table = fight("ABCD")
    next_turns(table, 1)
    table.do("reorder", "B", before=before)
    assert (whose_turn(table), next_turns(table, 6)) == (("B", 1), turns)


def test_a_delay_lets_the_next_one_go_first():
    table = fight()
    table.do("delay", "A")
    assert (whose_turn(table), next_turns(table, 3)) == (("B", 1), "ACB")


def test_the_gm_can_skip_to_anyone():
    table = fight()
    table.do("give-turn", "C")
    assert (whose_turn(table), next_turns(table, 1)) == (("C", 1), "A")


def test_the_dead_get_no_turn():
    table = fight()
    table.do("damage", "B", amount=99)
    assert next_turns(table, 3) == "CAC"


def test_with_everyone_dead_the_turn_goes_nowhere_until_someone_is_back():
    table = fight("AB")
    for name in "AB":
        table.do("damage", name, amount=99)
    table.do("next-turn")
    assert whose_turn(table) == (None, 1)
    table.do("edit", "B", hp=5)
    assert next_turns(table, 1) == "B"


def test_a_player_ends_only_their_own_turn():
    table = fight()
    with pytest.raises(Refusal, match="not your turn"):
        table.do("next-turn", by="p2")
    table.do("next-turn", by="p1")
    assert whose_turn(table) == ("B", 1)


def test_a_fight_takes_everyone_who_is_present_and_not_dead():
    table = new_table()
    table.add("well")
    table.add("away", absent=True)
    table.add("dead", {"hp": -10})
    table.add("stable", {"hp": -1, "stable": True})
    table.do("start-fight", dice=[1, 2])
    assert table.view().fight.order == ["stable", "well"]


def test_typed_initiative_goes_in_the_order_that_characters_were_added():
    table = new_table()
    for name in "CAB":
        table.add(name)
    table.do("start-fight", who=["B", "C"], dice=[4, 9])
    assert table.view().fight.initiative == {"C": 5, "B": 10}


class TestAHiddenFoesTurn:
    @pytest.mark.parametrize("order", ["AHB", "HAB", "ABH", "AHIB"])
    def test_looks_like_no_turn_at_all(self, order):
        haunted, plain = fight(order, hidden="HI"), fight("AB")
        for seat in ["p1", "p2"] * 2:
            for table in (haunted, plain):
                table.do("next-turn", by=seat)
            views, events = zip(*(known_to(one, "p2") for one in (haunted, plain)), strict=True)
            for view in views:
                del view["fight"]["initiative"]  # the two tables typed other faces
            assert (views[0], events[0]) == (views[1], events[1])

    def test_is_the_gms_to_play_while_the_next_player_already_acts(self):
        table = fight("AHB", hidden="H")
        table.do("next-turn")
        assert (whose_turn(table), whose_turn(table, "p2")) == (("H", 1), ("B", 1))
        table.do("move", "B", by="p2")
        before = known_to(table, "p2")
        table.do("move", "H")
        table.do("next-turn")
        assert known_to(table, "p2") == before
        assert table.view().fight.spent == {"B": ["minor"]}

    def test_does_not_keep_a_fight_going_that_everyone_in_sight_has_left(self):
        table = fight("AH", hidden="H")
        table.do("leave-fight", "A", by="p1")
        assert table.view("p1").fight is None

    def test_does_not_refuse_a_player_while_it_waits_for_the_gms_dice(self):
        table = fight("AHB", hidden="H", real_dice=["gm"])
        table.do("damage", "H", amount=20)
        table.do("next-turn")
        table.do("next-turn", by="p1")
        assert whose_turn(table, "p1") == ("B", 1)
        table.answer(faces=[3])
        assert whose_turn(table, "p1") == ("B", 1)

    def test_goes_on_in_the_open_once_it_is_revealed(self):
        table = fight("AHB", hidden="H")
        table.do("next-turn")
        table.do("mark", "H", hidden=False)
        assert (whose_turn(table, "p1"), next_turns(table, 2)) == (("H", 1), "BA")
