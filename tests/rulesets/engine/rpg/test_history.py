from rulesets.engine.registry import get_ruleset
from rulesets.engine.rpg.history import changes_to
from rulesets.engine.testing import MemoryTable


def table_of(game, data=None):
    table = MemoryTable(get_ruleset(game))
    table.add("Ash", data, owner="p1")
    table.add("Orc", data, npc=True)
    return table


def test_xp_for_everyone_is_in_each_heros_history():
    ended = table_of("super-clash-mini").do("end-issue")
    assert (changes_to("Ash", ended), changes_to("Orc", ended)) == ({ended[0].text}, set())


def test_a_blow_is_in_the_history_of_whoever_took_it_and_a_miss_in_nobodys():
    table = table_of("d20-basic", {"items": [{"kind": "light-weapon", "equipped": True}]})
    hit = table.do("attack", "Ash", target="Orc", dice=[19, 1])
    miss = table.do("attack", "Ash", target="Orc", dice=[2])
    assert changes_to("Orc", hit) == {hit[0].text}
    assert changes_to("Ash", hit) == changes_to("Orc", miss) == set()
