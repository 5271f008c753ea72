import pytest

from rulesets.engine import Refusal
from tests.rulesets.d20_tables import held, new_table


def shopper(**data):
    table = new_table()
    table.add("A", data, owner="p1")
    return table


def in_use(table):
    return sorted(item.kind for item in table["A"].data.equipped)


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
