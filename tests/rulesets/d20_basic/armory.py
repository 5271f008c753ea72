"""A small table, and things to try at it."""

from rulesets.d20_basic import ruleset
from rulesets.engine.testing import MemoryTable

SPEAR = {
    "name": "Spear +1",
    "bonuses": {"attack": 1, "damage": 1},
    "use": {"attack": "melee", "damage": "1d6"},
}
RING = {"name": "Ring of protection", "bonuses": {"defense": 1}}
BOLT = {"name": "Fire bolt", "kind": "ability", "use": {"attack": "int", "damage": "1d10"}}
WAND = {"name": "Wand", "uses": 3, "use": {"damage": "1d4+1"}}
CURE = {
    "name": "Cure wounds",
    "kind": "ability",
    "uses": 1,
    "recharge": "rest",
    "use": {"healing": "1d8"},
}
FIREBALL = {
    "name": "Fireball",
    "kind": "ability",
    "use": {"targets": "several", "save": "dex", "difficulty": 14, "damage": "3d6"},
}
CLAW = {
    "name": "Claw",
    "kind": "ability",
    "use": {"attack": "melee", "damage": "1d4", "times": 2, "together": True},
}
BITE = {
    "name": "Bite",
    "kind": "ability",
    "use": {"attack": "melee", "damage": "1d8", "together": True},
}


def table_with(*things, **options):
    """Ann has level 3, STR +2, INT +3 and 12 HP. Bo has Defense 13. Orcs have 20 HP, Defense 14."""
    table = MemoryTable(ruleset)
    table.add("Ann", {"level": 3, "scores": {"str": 14, "int": 16}}, owner="p1")
    table.add("Bo", {"level": 3}, owner="p2")
    for name in ("Orc", "Ogre"):
        table.add(name, {"fixed": {"max_hp": 20, "defense": 14, "attack": 3}}, npc=True, minor=True)
    for thing in things:
        table.do("give-thing", "Ann", thing=thing)
    if options:
        table.do("set-options", **options)
    return table


def fight(table):
    """Ann goes first, then Bo, the orc and the ogre."""
    table.do("start-fight", dice=[20, 15, 10, 5])
    return table
