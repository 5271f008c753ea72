import pytest

from sheets.play.screens.sheet import move_fragments
from tests.rulesets.d20_tables import fight


def moves(table, name, seat="gm"):
    view = table.view(seat)
    return next((one.context for one in move_fragments(view, view.characters[name])), None)


@pytest.mark.parametrize(
    ("name", "way", "order"),
    [
        ("A", "later", "BAC"),
        ("B", "later", "ACB"),
        ("B", "earlier", "BAC"),
        ("C", "earlier", "ACB"),
    ],
)
def test_earlier_and_later_move_a_combatant_by_one_place(name, way, order):
    table = fight()
    table.do("reorder", name, **moves(table, name)[way])
    assert "".join(table.game.fight.order) == order


def test_the_first_cannot_go_earlier_nor_the_last_later():
    table = fight()
    assert moves(table, "A")["earlier"] is moves(table, "C")["later"] is None


def test_a_player_is_offered_moves_only_for_their_own_and_only_in_a_fight():
    table = fight()
    assert moves(table, "A", "p1")["fighting"]
    assert moves(table, "B", "p1") is None
    table.do("end-fight")
    assert moves(table, "A", "p1") is None
