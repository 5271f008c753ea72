"""A player's roll for a deed, among five doers, with a full page of the chronicle."""

from benchmarks.tables import Table

RULESET = "deeds-and-doers"


def set_up(table: Table) -> None:
    table.do("set-up", inspiration="fairy tales", where="a mine", who="thieves", why="for gold")
    table.do("set-options", expression="2d6")


def next_action(table: Table, number: int) -> tuple[str, str | None, dict[str, object]]:
    for prompt in table.view()["prompts"]:
        table.do("answer", prompt=prompt["id"], outcome=f"The way to room {number} lay open.")
    doers = table.ids(npc=False)
    doer = doers[number % len(doers)]
    table.do("call-deed", doer, risk="a long fall", deed="leap the chasm")
    return "answer", doer, {"prompt": table.view()["prompts"][0]["id"]}
