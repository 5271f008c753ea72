import pytest

from rulesets.deeds_and_doers import ruleset
from rulesets.engine.testing import MemoryTable


@pytest.fixture
def table():
    """Maud and Hob are the two players' doers. The troll is the GM's."""
    table = MemoryTable(ruleset)
    table.add("Maud", {"description": "A bell-ringer.", "belongings": ["a rope"]}, owner="p1")
    table.add("Hob", owner="p2")
    table.add("Troll", {"belongings": ["the key"]}, npc=True)
    return table
