"""An attack by whoever's turn it is, five against eight, with the round's hits waiting."""

from benchmarks.games.d20_basic import next_action
from benchmarks.tables import Table

__all__ = ["RULESET", "next_action", "set_up"]

RULESET = "d20-adventure"


def set_up(table: Table) -> None:
    table.do("add-foes", name="8 trolls", stats={"hp": 5000, "challenge": 1})
    for hero in table.ids(npc=False):
        table.do("edit", hero, max_hp=5000)
    table.do("start-fight")
