import pytest

from rulesets.engine import Forbidden, Malformed, Refusal, Unknown
from rulesets.engine.registry import get_ruleset
from rulesets.engine.rpg.party import receivers
from rulesets.engine.testing import MemoryTable
from tests.cast import BRAKKA


def table_of(game, data=None):
    table = MemoryTable(get_ruleset(game))
    table.add("Ash", data, owner="p1")
    table.add("Birch", data, owner="p2")
    table.add("Lurker", data, npc=True, hidden=True)
    return table


@pytest.fixture
def table():
    return table_of("d20-basic", {**BRAKKA, "sp": 10})


def for_each(table, action, *who, by="gm", **params):
    return table.do("for-each", by=by, action=action, who=list(who), params=params)


@pytest.mark.parametrize(
    ("game", "data", "action", "params", "field", "expected"),
    [
        ("d20-basic", BRAKKA, "damage", {"amount": 4}, "hp", 11),
        ("d20-basic", {**BRAKKA, "hp": 2}, "heal", {"amount": 4}, "hp", 6),
        ("d20-basic", {"sp": 10}, "pay", {"amount": 4}, "sp", 6),
        ("d20-basic", BRAKKA, "level-up", {}, "level", 4),
        ("super-clash-mini", {"xp": 1}, "award-xp", {"amount": 2}, "xp", 3),
        ("d20-adventure", {"max_hp": 10}, "damage", {"amount": 4}, "hp", 6),
        ("d20-adventure", {"max_hp": 10, "hp": 3}, "rest", {}, "hp", 10),
        ("deeds-and-doers", {}, "add-belonging", {"name": "a rope"}, "belongings", ["a rope"]),
    ],
)
def test_each_one_named_is_changed_once(game, data, action, params, field, expected):
    table = table_of(game, data)
    before = table["Lurker"]
    for_each(table, action, "Ash", "Birch", "Ash", **params)
    assert [getattr(table[name].data, field) for name in ("Ash", "Birch")] == [expected] * 2
    assert table["Lurker"] == before


def test_the_dead_are_left_out_of_a_healing_but_alone_it_is_refused(table):
    table.do("damage", "Ash", amount=100)
    table.do("damage", "Birch", amount=5)
    for_each(table, "heal", "Ash", "Birch", amount=2)
    assert (table.derived("Ash").status, table["Birch"].data.hp) == ("dead", 12)
    with pytest.raises(Refusal, match="dead cannot be healed"):
        for_each(table, "heal", "Ash", amount=2)


def test_a_blast_that_catches_a_hidden_foe_does_not_tell_of_it(table):
    for_each(table, "damage", "Ash", "Lurker", amount=3)
    assert table["Lurker"].data.hp == 12
    assert [event.characters for event in table.heard_by("p1")] == [["Ash"]]


def test_only_the_gm_acts_for_several_and_only_with_the_listed_actions(table):
    with pytest.raises(Forbidden):
        for_each(table, "damage", "Birch", by="p1", amount=1)
    with pytest.raises(Malformed, match="Only these"):
        for_each(table, "archive", "Birch")
    with pytest.raises(Malformed, match="whole number"):
        for_each(table, "damage", "Birch", amount="lots")
    with pytest.raises(Unknown):
        for_each(table, "damage", "Birch", "Nobody", amount=1)


def test_a_call_passes_over_the_fallen_and_replaces_one_unanswered(table):
    table.do("damage", "Birch", amount=16)
    table.do("call-check", ability="str")
    table.do("call-check", ability="wis", target=15)
    assert [one.text for one in table.game.prompts] == ["Ash: roll Wisdom against 15."]
    with pytest.raises(Refusal, match="Lurker cannot be asked"):
        table.do("call-check", ability="wis", who=["Lurker"])


@pytest.mark.parametrize(("faces", "success"), [([6, 1], False), ([6, 6], True)])
def test_an_extremely_hard_call_needs_two_successes(faces, success):
    table = table_of("super-clash-mini", {"force": 2, "grace": 3})
    table.do("call-check", stat="force", successes=2)
    assert table.answer(by="p1", dice=faces)[0].data["success"] is success


def test_a_called_task_takes_a_modifier_like_one_from_the_sheet():
    table = table_of("super-clash-mini", {"force": 2})
    table.do("call-check", stat="force")
    (called,) = table.answer(by="p1", modifier=1)
    (own,) = table.do("check", "Ash", by="p1", stat="force", modifier=1)
    (plain,) = table.do("check", "Ash", by="p1", stat="force")
    assert len(called.rolls[0].dice) == len(own.rolls[0].dice) > len(plain.rolls[0].dice)


def test_silver_changes_hands_and_none_is_made(table):
    table.do("give-silver", "Ash", by="p1", target="Birch", amount=4)
    assert (table["Ash"].data.sp, table["Birch"].data.sp) == (6, 14)
    with pytest.raises(Refusal, match="only 6 sp"):
        table.do("give-silver", "Ash", by="p1", target="Birch", amount=7)
    with pytest.raises(Forbidden):
        table.do("give-silver", "Birch", by="p1", target="Ash", amount=1)


def test_an_item_changes_hands_and_arrives_unequipped(table):
    items = {item.kind: item.id for item in table["Ash"].data.items}
    table.do("give-item", "Ash", by="p1", target="Birch", item=items["potion"], quantity=1)
    table.do("give-item", "Ash", by="p1", target="Birch", item=items["shield"])
    assert [table[name].data.count("potion") for name in ("Ash", "Birch")] == [1, 3]
    assert [table[name].data.count("shield") for name in ("Ash", "Birch")] == [0, 2]
    assert (table.derived("Ash").defense, table.derived("Birch").defense) == (17, 18)


def test_gear_changes_hands_in_the_adventure_game():
    table = table_of("d20-adventure")
    table.do("add-gear", "Ash", name="Brass key")
    table.do("give-gear", "Ash", by="p1", target="Birch", name="brass KEY")
    holders = [one.name for one in table.game.party if "Brass key" in str(one.data.gear)]
    assert holders == ["Birch"]


def test_a_gift_to_a_hidden_foe_fails_like_one_to_nobody(table):
    for target in ("Lurker", "Nobody"):
        with pytest.raises(Unknown, match="no such character"):
            table.do("give-silver", "Ash", by="p1", target=target, amount=1)


def test_what_a_foe_hands_over_is_loot_from_nobody(table):
    table.do("give-silver", "Lurker", target="Ash", amount=3)
    assert [(one.kind, one.text) for one in table.heard_by("p2")] == [("loot", "Ash gains 3 sp.")]


def test_a_gift_is_offered_to_the_living_before_the_dead(table):
    table.add("Cedar", BRAKKA)
    table.do("damage", "Ash", amount=100)
    view = table.view()
    offered = receivers(view, view.characters["Cedar"])["target"]
    assert [one.label for one in offered] == ["Birch", "Ash"]
