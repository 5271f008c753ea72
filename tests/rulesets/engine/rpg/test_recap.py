import pytest

from rulesets.engine.registry import get_ruleset
from rulesets.engine.rpg.recap import changes_to, recap_of
from rulesets.engine.testing import MemoryTable


def table_of(game, data=None):
    table = MemoryTable(get_ruleset(game))
    table.add("Ash", data, owner="p1")
    table.add("Orc", data, npc=True)
    return table


def recap(table, since=0):
    foes = {key: one.name for key, one in table.game.characters.items() if one.npc}
    return recap_of(table.ruleset, table.heard_by("p1")[since:], {"Ash": "Ash"}, foes)


@pytest.mark.parametrize("game", ["d20-basic", "super-clash-mini", "d20-adventure"])
def test_a_fight_is_told_with_its_foes_and_its_length(game):
    table = table_of(game)
    table.do("start-fight")
    for _ in range(2):
        table.do("next-turn")
    assert recap(table).fights == ["A fight against Orc, not finished."]
    table.do("end-fight")
    assert recap(table).fights == ["A fight against Orc, over in 2 rounds."]


def test_foes_of_one_kind_are_counted_together():
    table = table_of("d20-basic")
    table.do("add-foes", name="3 goblins")
    table.add("Agent 47", npc=True)
    table.do("start-fight")
    assert recap(table).fights == ["A fight against Agent 47, Goblin (×3), Orc, not finished."]


def test_a_fight_that_began_on_an_earlier_night_is_told_too():
    table = table_of("d20-basic")
    table.do("start-fight")
    nightfall = len(table.heard_by("p1"))
    for _ in range(2):
        table.do("next-turn")
    assert recap(table, nightfall).fights == ["A fight against Orc, not finished."]


@pytest.mark.parametrize(
    ("game", "data", "amount"),
    [
        ("d20-basic", {}, 100),
        ("super-clash-mini", {"force": 1, "grace": 1, "brain": 1}, 3),
        ("d20-adventure", {}, 100),
        ("card-rpg", {"profession": "rogue"}, 10),
    ],
)
def test_who_fell_is_told_in_every_game_that_has_harm(game, data, amount):
    table = table_of(game, data)
    table.do("damage", "Ash", amount=amount)
    assert recap(table).fell
    assert all(line.startswith("Ash ") for line in recap(table).fell)


def test_what_happened_twice_is_counted():
    table = table_of("d20-basic")
    for _ in range(2):
        table.do("add-silver", "Ash", amount=5)
    assert recap(table).loot == ["Ash gains 5 sp. (×2)"]


def test_cards_are_listed_by_who_spent_them():
    table = table_of("card-rpg", {"profession": "rogue"})
    table.do("play-card", "Ash", by="p1", card="Master Thief")
    assert recap(table).cards == ["Ash: Master Thief"]


def test_a_card_that_the_gm_declines_was_not_spent():
    table = table_of("card-rpg", {"profession": "rogue"})
    table.do("play-card", "Ash", by="p1", card="Master Thief")
    table.answer(outcome="declined")
    assert recap(table).cards == []


def test_xp_for_everyone_is_in_each_heros_history():
    ended = table_of("super-clash-mini").do("end-issue")
    assert (changes_to("Ash", ended), changes_to("Orc", ended)) == ({ended[0].text}, set())


def test_a_blow_is_in_the_history_of_whoever_took_it_and_a_miss_in_nobodys():
    table = table_of("d20-basic", {"items": [{"kind": "light-weapon", "equipped": True}]})
    hit = table.do("attack", "Ash", target="Orc", dice=[19, 1])
    miss = table.do("attack", "Ash", target="Orc", dice=[2])
    assert changes_to("Orc", hit) == {hit[0].text}
    assert changes_to("Ash", hit) == changes_to("Orc", miss) == set()
