import pytest

from rulesets.engine import Forbidden
from tests.rulesets.d20_tables import new_table


@pytest.fixture
def table():
    table = new_table()
    table.add("A", {"scores": {"con": 12}, "level": 3, "hp": 11}, owner="p1")  # of 15
    return table


def test_the_whole_party_gains_a_level_but_not_foes_or_the_dead(table):
    table.add("away", absent=True)
    table.add("foe", npc=True)
    table.add("dead", {"hp": -10})
    table.do("level-up")
    assert [one.data.level for one in table.game.characters.values()] == [4, 2, 1, 1]


def test_damage_taken_stays_the_same_after_a_level(table):
    table.do("level-up")
    assert (table.derived("A").hp, table.derived("A").max_hp) == (16, 20)


@pytest.mark.parametrize(
    ("change", "hp"),
    [
        ({"scores": {"con": 16}}, (17, 21)),
        ({"scores": {"con": 8}}, (5, 9)),
        ({"level": 1}, (1, 5)),
        ({"scores": {"con": 16}, "hp": 2}, (2, 21)),
        ({"sp": 3}, (11, 15)),
    ],
)
def test_damage_taken_stays_the_same_after_an_edit(table, change, hp):
    table.do("edit", "A", **change)
    assert (table.derived("A").hp, table.derived("A").max_hp) == hp


def test_only_the_gm_gives_levels(table):
    with pytest.raises(Forbidden):
        table.do("level-up", "A", by="p1")
