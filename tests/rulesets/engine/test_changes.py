from rulesets.d20_adventure import ruleset
from rulesets.engine.testing import MemoryTable


def test_an_edit_is_logged_in_the_forms_words():
    table = MemoryTable(ruleset)
    table.add("Swarm", {"automatic": True}, npc=True)
    (event,) = table.do("edit", "Swarm", automatic=False, max_hp=13, skill=8, gear=["Sting"])
    assert event.detail == "Skill: 10 → 8; Gear changed; Always hits: yes → no"


def test_so_is_a_change_of_options():
    (event,) = MemoryTable(ruleset).do("set-options", saves="always", unfamiliar=2)
    assert event.detail == "A character may save against a hit: when allowed → always"
