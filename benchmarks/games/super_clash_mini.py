"""An attack by whoever's turn it is, in a fight of five against eight."""

from benchmarks.tables import Table

RULESET = "super-clash-mini"


def set_up(table: Table) -> None:
    table.do("approve-power")
    stats = {"force": 3, "grace": 2, "brain": 2, "powers": "Ray gun"}
    table.do("add-foes", name="8 robots", stats=stats)
    table.do("start-fight")


def next_action(table: Table, number: int) -> tuple[str, str | None, dict[str, object]]:
    while prompts := (view := table.view())["prompts"]:
        table.do("answer", prompt=prompts[0]["id"])
    for one in view["characters"]:
        if any(one["data"]["damage"].values()):
            table.do("heal", one["id"])
    table.do("next-turn")
    view = table.view()
    active = next(one for one in view["characters"] if one["id"] == view["fight"]["active"])
    targets = [one["id"] for one in view["characters"] if one["npc"] != active["npc"]]
    return "attack", active["id"], {"target": targets[number % len(targets)]}
