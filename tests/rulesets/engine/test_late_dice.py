"""An action that waits for real dice counts from the moment that it was begun."""

import pytest

from rulesets.engine import Refusal
from tests.rulesets.d20_tables import fight, next_turns, texts


@pytest.fixture
def hit():
    """A has hit B with a real d20, and has yet to type the damage."""
    table = fight(real_dice=["p1"])
    table.do("attack", "A", by="p1", target="B")
    table.answer(by="p1", faces=[18])
    return table


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda table: table.do("next-turn"),
        lambda table: table.do("next-turn", by="p1"),
        lambda table: table.do("end-fight"),
        lambda table: table.do("move", "A", by="p1"),
        lambda table: table.do("damage", "A", amount=21),
    ],
)
def test_the_hit_lands_whatever_has_happened_since(hit, meanwhile):
    meanwhile(hit)
    assert "A hits B for 4 damage." in texts(hit.answer(by="p1", faces=[4]))
    assert hit["B"].data.hp == 16


def test_a_late_hit_costs_nothing_of_the_next_turn(hit):
    assert next_turns(hit, 3) == "BCA"
    hit.answer(by="p1", faces=[4])
    assert hit.view().fight.spent == {"A": []}


def test_a_waiting_attack_is_the_turns_one_attack(hit):
    with pytest.raises(Refusal, match="major action"):
        hit.do("attack", "A", by="p1", target="C")
    hit.answer(by="p1", faces=[4])
    assert hit.view().fight.spent == {"A": ["major"]}


def test_a_cancelled_roll_gives_the_action_back(hit):
    hit.answer(by="p1", cancel=True)
    assert hit.view().fight.spent == {"A": []}


def test_the_log_says_once_that_the_gm_acted_out_of_turn():
    table = fight(real_dice=["gm"])
    table.do("attack", "C", target="A")
    table.answer(faces=[18])
    table.answer(faces=[4])
    assert texts(table.heard_by("gm")).count("The GM allows it.") == 1
