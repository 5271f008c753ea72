import pytest

from rulesets.engine import Refusal
from tests.rulesets.d20_basic.test_health import pair, state
from tests.rulesets.d20_tables import fight


@pytest.mark.parametrize(("face", "status"), [(12, "stable"), (11, "dying")])
def test_help_needs_fifteen_with_level_and_wisdom(face, status):
    table = pair(hp=-2)
    table.do("help", "A", by="p1", target="B", dice=[face])
    assert state(table) == (-2, status)


def test_help_is_only_for_the_dying():
    with pytest.raises(Refusal, match="dying"):
        pair(hp=-2, stable=True).do("help", "A", by="p1", target="B")


@pytest.mark.parametrize("name", ["help", "give-potion"])
def test_helping_and_giving_a_potion_are_major_actions(name):
    table = fight()
    table.do("damage", "B", amount=25)
    table.do("add-item", "A", kind="potion")
    table.do(name, "A", by="p1", target="B", dice=[1])
    assert table.view().fight.spent == {"A": ["major"]}


def test_a_potion_heals_a_d6_and_is_used_up():
    table = pair(hp=10)
    table.do("drink-potion", "B", by="p2", dice=[4])
    assert (table["B"].data.hp, table["B"].data.count("potion")) == (14, 1)


def test_an_ally_gives_the_unconscious_one_of_their_own_potions():
    table = pair(hp=-2)
    table.do("give-potion", "A", by="p1", target="B", dice=[3])
    assert state(table) == (1, "ok")
    assert [table[name].data.count("potion") for name in "AB"] == [1, 2]
