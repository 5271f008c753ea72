import pytest

from rulesets.engine import Refusal


def test_levels_end_at_five(table):
    table.do("edit", "Ansa", level=5)
    table.do("level-up")
    assert (table["Ansa"].data.level, table["Berrin"].data.level) == (5, 1)
    with pytest.raises(Refusal, match="highest"):
        table.do("level-up", "Ansa")


def test_editing_the_maximum_keeps_the_damage_taken(table):
    table.do("damage", "Ansa", amount=3)
    table.do("edit", "Ansa", max_hp=20)
    assert table["Ansa"].data.hp == 17
