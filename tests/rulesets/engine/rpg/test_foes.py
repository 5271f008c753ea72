from dataclasses import replace

import pytest

from rulesets.d20_basic import ruleset
from rulesets.d20_basic.sheet import Sheet
from rulesets.engine import Malformed, Model
from rulesets.engine.testing import MemoryTable
from tests.rulesets.d20_tables import fight, new_table, whose_turn

STATS = {"hp": 7, "defense": 12, "attack": 3}


def names(table, seat="p1"):
    return sorted(one.name for one in table.view(seat).characters.values())


def named(table, name):
    return next(one.id for one in table.game.characters.values() if one.name == name)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("goblin", ["Goblin"]),
        ("2 GOBLINS", ["Goblin 1", "Goblin 2"]),
        ("2x giant rats", ["Giant rat 1", "Giant rat 2"]),
    ],
)
def test_starter_foes_come_by_name_and_count(typed, expected):
    table = new_table()
    table.do("add-foes", name=typed)
    assert names(table) == expected


@pytest.mark.parametrize(
    ("plural", "one"),
    [("wolves", "Wolf"), ("harpies", "Harpy"), ("witches", "Witch"), ("zombies", "Zombie")],
)
def test_a_quick_foe_needs_only_a_few_numbers(plural, one):
    table = new_table()
    table.do("add-foes", name=f"2 {plural}", stats=STATS)
    found = table.derived(named(table, f"{one} 2"))
    assert (found.hp, found.defense, found.melee) == (7, 12, 3)


@pytest.mark.parametrize("typed", ["0 goblins", "31 goblins", "grue"])
def test_an_unknown_foe_or_a_silly_count_is_refused(typed):
    with pytest.raises(Malformed):
        new_table().do("add-foes", name=typed)


def test_each_of_a_handful_has_its_own_hp():
    table = new_table()
    table.do("add-foes", name="2 brutes", stats=STATS)
    table.do("damage", named(table, "Brute 1"), amount=3)
    assert [one.data.hp for one in table.game.characters.values()] == [4, 7]


def test_reinforcements_join_the_fight_and_leave_the_turn_alone():
    table = fight()
    table.do("add-foes", name="2 goblins")
    assert (len(table.game.fight.order), whose_turn(table)) == (5, ("A", 1))


def test_visible_numbers_leave_no_gap_for_the_hidden():
    table = new_table()
    table.do("add-foes", name="3 goblins", hidden=True)
    table.do("add-foes", name="2 goblins")
    assert names(table) == ["Goblin 1", "Goblin 2"]
    table.do("mark", named(table, "Goblin 5"), hidden=False)
    assert names(table) == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert len(set(names(table, "gm"))) == 5


def test_two_visible_foes_do_not_share_a_name():
    table = new_table()
    table.do("add-foes", name="goblin", hidden=True)
    lurker = named(table, "Goblin")
    table.do("add-foes", name="goblin")
    table.do("mark", lurker, hidden=False)
    assert names(table) == ["Goblin", "Goblin 2"]


def test_a_foe_that_hides_and_comes_back_keeps_its_number():
    table = new_table()
    table.do("add-foes", name="3 goblins")
    second = named(table, "Goblin 2")
    for hidden in (True, False):
        table.do("mark", second, hidden=hidden)
    assert table[second].name == "Goblin 2"


def test_a_number_that_is_part_of_a_name_is_left_alone():
    table = new_table()
    table.do("mark", table.add("Agent 47", npc=True, hidden=True), hidden=False)
    assert names(table) == ["Agent 47"]


def test_clearing_takes_away_beaten_foes_and_never_a_player_character():
    table = fight("ABCD")
    for name in "BC":
        table.do("damage", name, amount=99)
    table.do("clear-defeated")
    assert names(table) == table.game.fight.order == ["A", "B", "D"]


def test_a_name_is_enough_where_every_number_of_a_quick_foe_has_a_default():
    class Usual(Model):
        level: int = 2

    rules = replace(ruleset.characters, quick_foe=(Usual, lambda stats: Sheet(level=stats.level)))
    table = MemoryTable(replace(ruleset, characters=rules))
    table.do("add-foes", name="2 thugs")
    assert table[named(table, "Thug 2")].data.level == 2
