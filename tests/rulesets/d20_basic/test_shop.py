import pytest

from rulesets.engine import Forbidden, Refusal
from tests.rulesets.d20_basic.test_gear import shopper
from tests.rulesets.d20_tables import held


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


def test_the_gm_sets_the_price_of_a_sale():
    table = shopper(items=held("shield"))
    with pytest.raises(Forbidden):
        table.do("sell", "A", by="p1", item="shield", price=99)
    table.do("sell", "A", item="shield", price=4)
    assert (table["A"].data.sp, table["A"].data.items) == (54, [])
