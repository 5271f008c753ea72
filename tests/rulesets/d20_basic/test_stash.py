import pytest

from rulesets.d20_basic import ruleset
from rulesets.engine import Dice, Forbidden, Refusal
from rulesets.engine.stash import MAX_STASHED
from rulesets.engine.testing import MemoryTable

WAND = {"name": "Wand", "uses": 3, "used": 1}
PARTY = ("Ada", "Bo", "Cy")


@pytest.fixture
def table():
    table = MemoryTable(ruleset)
    for name, owner in zip(PARTY, ("p1", "p2", None), strict=True):
        table.add(name, {"sp": 0, "items": [{"kind": "shield", "equipped": True}]}, owner=owner)
    return table


def purses(table):
    return [table[name].data.sp for name in PARTY], table.game.stash.money


def stashed(table):
    return [one.label for one in table.view("onlooker").stash.items]


def test_found_silver_is_shared_and_the_remainder_stashed(table):
    (event,) = table.do("split-silver", amount=302)
    assert purses(table) == ([100, 100, 100], 2)
    assert (
        event.text
        == "The party splits 302 sp: Ada, Bo and Cy get 100 sp each. The stash keeps 2 sp."
    )
    with pytest.raises(Forbidden):
        table.do("split-silver", by="p1", amount=3)


def test_the_absent_the_dead_and_hirelings_get_no_share(table):
    table.do("add-hireling", seat="p1")
    table.do("sit-out", "Bo", absent=True)
    table.do("damage", "Cy", amount=99)
    table.do("add-to-stash", money=7, split=True)
    assert purses(table) == ([7, 0, 0], 0)


def test_the_party_dialog_splits_among_those_ticked(table):
    table.do("for-each", action="split-silver", who=["Ada", "Cy"], params={"amount": 301})
    assert purses(table) == ([150, 0, 150], 1)


def test_a_player_splits_the_stashs_silver_and_its_stacks(table):
    table.do("add-to-stash", money=10, name="potions", quantity=7)
    table.do("split-stash", by="p1")
    table.do("split-stash", by="p1", item=table.game.stash.items[0].id)
    assert purses(table) == ([3, 3, 3], 1)
    assert [table[name].data.count("potion") for name in PARTY] == [2, 2, 2]
    assert table.game.stash.items[0].quantity == 1
    with pytest.raises(Refusal, match="1 sp is too little for 3"):
        table.do("split-stash")


def test_shields_pile_up_in_the_stash_and_come_out_one_by_one(table):
    table.do("put-in-stash", "Ada", by="p1", item="shield")
    table.do("put-in-stash", "Bo", by="p2", item="shield-1")
    assert (stashed(table), table["Ada"].data.items) == (["Shield × 2"], [])
    table.do("take-from-stash", "Ada", by="p1", item="Shield", quantity=2)
    taken = [(one.kind, one.quantity, one.equipped) for one in table["Ada"].data.items]
    assert (stashed(table), taken) == ([], [("shield", 1, False)] * 2)


def test_wands_keep_their_charges_through_the_stash(table):
    table.do("give-thing", "Ada", thing=WAND)
    table.do("put-in-stash", "Ada", by="p1", item="wand")
    table.do("add-to-stash", thing={**WAND, "used": 0})
    for name in ("Bo", "Cy"):
        table.do("take-from-stash", name, item="wand")
    assert [table[name].things[0].left for name in ("Bo", "Cy")] == [3, 2]


def test_what_a_foe_carried_is_loot_and_its_owner_is_not_named(table):
    table.add("Lurker", {"sp": 9}, npc=True, hidden=True)
    table.do("put-in-stash", "Lurker", money=9)
    assert [one.text for one in table.heard_by("p1")] == ["The party’s stash gains 9 sp."]


@pytest.mark.parametrize(
    ("action", "params", "field"),
    [
        ("put-in-stash", {"money": 1}, "money"),
        ("put-in-stash", {"item": "shield", "quantity": 2}, "quantity"),
        ("put-in-stash", {}, "money"),
        ("take-from-stash", {"money": 6}, "money"),
        ("take-from-stash", {"item": "moon"}, "item"),
        ("spend-from-stash", {"money": -1}, "money"),
    ],
)
def test_nobody_moves_what_is_not_there(table, action, params, field):
    table.do("add-to-stash", money=5)
    with pytest.raises(Refusal) as refusal:
        table.do(action, "Ada", by="p1", **params)
    assert (refusal.value.field, purses(table)) == (field, ([0, 0, 0], 5))


@pytest.mark.parametrize(
    ("name", "silver"), [("Garnet rosary worth 30 sp", 60), ("Pearl (worth 1,200 SP)", 2400)]
)
def test_the_gm_sells_treasure_for_what_it_is_worth(table, name, silver):
    table.do("add-to-stash", name=name, quantity=3)
    with pytest.raises(Forbidden):
        table.do("sell-from-stash", by="p1", item=name)
    table.do("sell-from-stash", item=name, quantity=2)
    assert (table.game.stash.money, stashed(table)) == (silver, [name])


@pytest.mark.parametrize("name", ["Rope", "Crown worth 50 gp", "Gem worth 2d6 sp"])
def test_what_has_no_plain_price_in_silver_is_not_sold(table, name):
    table.do("add-to-stash", name="Ring worth 5 sp")
    table.do("add-to-stash", name=name)
    with pytest.raises(Refusal, match="does not say what it is worth"):
        table.do("sell-from-stash", item=name)
    assert (table.game.stash.money, stashed(table)) == (0, ["Ring worth 5 sp", name])


def test_a_full_stash_says_so(table):
    for number in range(MAX_STASHED):
        table.do("add-to-stash", name=f"Gem {number}")
    table.do("add-to-stash", name="Gem 1")
    with pytest.raises(Refusal, match="holds 200 kinds"):
        table.do("add-to-stash", name="One more")


def test_no_silver_is_made_or_lost_on_the_way(table):
    dice = Dice(13)
    table.do("add-to-stash", money=1000)
    done = 0
    for _ in range(150):
        action = dice.choice(["put-in-stash", "take-from-stash", "split-stash"])
        try:
            done += bool(table.do(action, dice.choice(PARTY), money=1 + dice.below(200)))
        except Refusal:
            continue
        held, kept = purses(table)
        assert sum(held) + kept == 1000
    assert done > 50
