"""A skill check by each of five players in turn, with eight foes at the table."""

from benchmarks.tables import Table

RULESET = "card-rpg"
SKILLS = ("climb", "stealth", "observe", "persuade", "violence", "jump", "knowledge")


def set_up(table: Table) -> None:
    table.do("add-foes", name="8 trolls")


def next_action(table: Table, number: int) -> tuple[str, str | None, dict[str, object]]:
    heroes = table.ids(npc=False)
    skill = SKILLS[number % len(SKILLS)]
    return "check", heroes[number % len(heroes)], {"skill": skill, "target": 5}
