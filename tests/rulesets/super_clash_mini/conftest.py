import pytest

from rulesets.engine.testing import MemoryTable
from rulesets.super_clash_mini import ruleset


@pytest.fixture
def table():
    """Volt and Wisp are the two players' heroes. Brute is the GM's."""
    table = MemoryTable(ruleset)
    volt = {"force": 3, "grace": 2, "brain": 1, "powers": ["Lightning", "Flight"]}
    wisp = {"force": 1, "grace": 3, "brain": 2, "powers": ["Invisibility", "Phasing"]}
    table.add("Volt", volt, owner="p1")
    table.add("Wisp", wisp, owner="p2")
    table.add("Brute", {"force": 2, "grace": 1, "brain": 1}, npc=True)
    return table


@pytest.fixture
def stats(table):
    """Force, Grace and Brain as they stand."""
    return lambda name: tuple(table[name].data.now(stat) for stat in ("force", "grace", "brain"))
