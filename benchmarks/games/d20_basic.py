"""An attack by whoever's turn it is, in a fight of five against eight."""

from benchmarks.tables import Table

RULESET = "d20-basic"


def set_up(table: Table) -> None:
    table.do("add-foes", name="8 trolls", stats={"hp": 5000, "defense": 12, "attack": 3})
    for hero in table.ids(npc=False):
        table.do("edit", hero, fixed={"max_hp": 5000})
        table.do("add-item", hero, kind="ammunition", quantity=1000)
    table.do("start-fight")


def next_action(table: Table, number: int) -> tuple[str, str | None, dict[str, object]]:
    """Do whatever comes between, untimed, and return the name, actor and parameters to time."""
    table.do("next-turn")
    view = table.view()
    active = next(one for one in view["characters"] if one["id"] == view["fight"]["active"])
    targets = [one["id"] for one in view["characters"] if one["npc"] != active["npc"]]
    return "attack", active["id"], {"target": targets[number % len(targets)], "modifier": 0}
