import pytest

from rulesets.d20_adventure import ruleset
from rulesets.engine.testing import MemoryTable


@pytest.fixture
def table():
    """Ansa, a fighter with a sword, and Berrin, a caster. The seats p1 and p2 play them."""
    table = MemoryTable(ruleset)
    ansa = {"max_hp": 12, "fighting": 9, "skill": 10, "magic": 12, "gear": ["Sword", "Knife"]}
    spells = ["Wisp", {"name": "Ember", "modifier": 2, "damage": "heavy"}]
    berrin = {"max_hp": 10, "fighting": 12, "skill": 10, "magic": 8, "spells": spells}
    table.add("Ansa", ansa, owner="p1")
    table.add("Berrin", berrin, owner="p2")
    return table


@pytest.fixture
def add_foe(table):
    def add(name="Bandit", hidden=False, **data):
        return table.add(name, {"max_hp": 6, "fighting": 11, **data}, npc=True, hidden=hidden)

    return add


@pytest.fixture
def fight(table, add_foe):
    """Ansa (9+), then a bandit (11+), then Berrin (12+). It is Ansa's turn."""
    add_foe()
    table.do("start-fight")
    return table
