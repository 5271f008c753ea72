"""The stash, hirelings, clocks and story in each game's own terms."""

import pytest

from rulesets.engine.registry import get_ruleset
from rulesets.engine.sharing import carried_by
from rulesets.engine.testing import MemoryTable

PIECES = {
    "d20-basic": "Shield",
    "d20-adventure": "Sword",
    "card-rpg": "Healing Draught",
    "deeds-and-doers": "a coil of rope",
    "super-clash-mini": "Grappling hook",
}


def two_heroes(game):
    table = MemoryTable(get_ruleset(game))
    table.add("Ada", owner="p1")
    table.add("Bo", owner="p2")
    return table


def hire(table, **params):
    table.do("add-hireling", name="Tam", seat="p1", **params)
    return table.view("p1").mine[-1].id


def carried(table, name):
    return [one.label for one in carried_by(table.ruleset, table[name].data, table[name].things)]


@pytest.mark.parametrize(("game", "piece"), PIECES.items())
def test_a_piece_of_gear_passes_through_the_stash(game, piece):
    table = two_heroes(game)
    table.do("add-to-stash", name=piece)
    table.do("take-from-stash", "Ada", by="p1", item=piece)
    assert (carried(table, "Ada"), table.game.stash.items) == ([piece], [])
    table.do("put-in-stash", "Ada", by="p1", item=piece)
    table.do("take-from-stash", "Bo", by="p2", item=piece)
    assert (carried(table, "Ada"), carried(table, "Bo")) == ([], [piece])


@pytest.mark.parametrize("game", list(PIECES)[1:])
def test_where_there_are_no_purses_coins_are_a_stack_to_split(game):
    table = two_heroes(game)
    table.do("add-to-stash", money=301)
    table.do("split-stash", by="p2")
    assert carried(table, "Ada") == carried(table, "Bo") == ["Coins × 150"]
    assert [one.label for one in table.game.stash.items] == ["Coins"]


def test_a_sword_from_the_stash_is_a_weapon_in_the_adventure_game():
    table = two_heroes("d20-adventure")
    table.do("add-to-stash", name="Rusty sword")
    table.do("take-from-stash", "Ada", item="rusty sword")
    assert table["Ada"].data.gear[0].damage == "war"


def test_in_the_card_rpg_a_hired_troll_rolls_and_a_round_passes_when_all_have_acted():
    table = two_heroes("card-rpg")
    tam = hire(table, like="troll")
    table.do("add-clock", name="Tide", size=4, ticks="round")
    table.do("check", tam, by="p1", skill="violence", target=3)
    table.do("mark-acted", "Ada", by="p1")
    assert table.view().clocks[0].value == 0
    table.do("mark-acted", "Bo", by="p2")
    assert table.view().clocks[0].value == 1


def test_in_deeds_and_doers_a_hireling_is_called_to_a_deed_and_story_is_the_chronicle():
    table = two_heroes("deeds-and-doers")
    tam = hire(table)
    table.do("call-deed", tam, risk="a fall", expression="d6")
    assert [one.character for one in table.view("p1").prompts] == [tam]
    table.do("story", by="p2", text="The bell rang.")
    assert table.game.state.entries[-1].text == "The bell rang."


def test_a_hireling_rests_with_the_party():
    table = two_heroes("d20-basic")
    tam = hire(table, like="Orc")
    full = table[tam].data.hp
    table.do("damage", tam, amount=1)
    table.do("rest")
    assert table[tam].data.hp == full
