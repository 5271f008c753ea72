import pytest

from rulesets.engine import Forbidden, Refusal
from tests.rulesets.d20_tables import held, new_table


def shopper(**data):
    table = new_table()
    table.add("A", data, owner="p1")
    return table


def in_use(table):
    return sorted(item.kind for item in table["A"].data.equipped)


@pytest.mark.parametrize(
    ("kind", "price", "quantity", "hands"),
    [
        ("poor-weapon", 5, 1, 1),
        ("light-weapon", 10, 1, 1),
        ("grace-weapon", 12, 1, 1),
        ("heavy-weapon", 25, 1, 2),
        ("ranged-weapon", 15, 1, 2),
        ("ammunition", 1, 5, 0),
        ("light-armor", 20, 1, 0),
        ("heavy-armor", 40, 1, 0),
        ("shield", 10, 1, 1),
        ("rations", 1, 2, 0),
        ("potion", 3, 1, 0),
    ],
)
def test_the_price_list(kind, price, quantity, hands):
    table = shopper()
    table.do("buy", "A", by="p1", item=kind)
    sheet = table["A"].data
    assert (50 - sheet.sp, sheet.count(kind), sheet.hands_in_use) == (price, quantity, hands)


def test_there_is_no_buying_on_credit():
    table = shopper(sp=3)
    with pytest.raises(Refusal, match="costs 5 sp"):
        table.do("buy", "A", by="p1", item="poor-weapon")
    with pytest.raises(Refusal, match="only 3 sp"):
        table.do("pay", "A", by="p1", amount=4)
    table.do("buy", "A", by="p1", item="Potion")
    assert table["A"].data.sp == 0


def test_what_does_not_fit_in_two_hands_or_on_one_body_is_carried():
    table = shopper(sp=200)
    for kind in ("light-weapon", "heavy-weapon", "shield", "light-armor", "heavy-armor"):
        table.do("buy", "A", by="p1", item=kind)
    assert in_use(table) == ["light-armor", "light-weapon", "shield"]


@pytest.mark.parametrize(
    ("taken", "expected"),
    [
        ("heavy-weapon", ["heavy-weapon", "light-armor"]),
        ("grace-weapon", ["grace-weapon", "light-armor", "shield"]),
        ("heavy-armor", ["heavy-armor", "light-weapon", "shield"]),
    ],
)
def test_switching_puts_away_only_what_is_in_the_way(taken, expected):
    table = shopper(items=[*held("shield", "light-weapon", "light-armor"), {"kind": taken}])
    table.do("switch", "A", by="p1", item=taken)
    assert in_use(table) == expected


def test_a_player_names_an_item_as_they_like():
    table = shopper()
    table.do("buy", "A", by="p1", item="light-weapon", name="Mace")
    table.do("rename-item", "A", by="p1", item="mace", name="Grandmother's mace")
    assert table["A"].data.items[0].label == "Grandmother's mace"


def test_the_gm_sets_the_price_of_a_sale():
    table = shopper(items=held("shield"))
    with pytest.raises(Forbidden):
        table.do("sell", "A", by="p1", item="shield", price=99)
    table.do("sell", "A", item="shield", price=4)
    assert (table["A"].data.sp, table["A"].data.items) == (54, [])


def test_the_gm_adds_items_of_their_own():
    table = shopper()
    table.add("B", {"level": 5})
    table.do("add-item", "A", name="Sunblade", effect={"damage": "1d8+2"})
    table.do("switch", "A", by="p1", item="Sunblade")
    table.do("attack", "A", by="p1", target="B", dice=[20, 8])
    assert table["B"].data.hp == 10


def test_supplies_stack_and_are_used_up():
    table = shopper()
    table.do("buy", "A", by="p1", item="rations", quantity=2)
    table.do("buy", "A", by="p1", item="rations")
    table.do("drop-item", "A", by="p1", item="rations")
    assert [item.quantity for item in table["A"].data.items] == [5]
    with pytest.raises(Refusal, match="only 5"):
        table.do("drop-item", "A", by="p1", item="rations", quantity=6)
