import pytest

from rulesets.engine import Forbidden, Refusal


def test_heroes_earn_1_xp_an_issue_and_npcs_none(table):
    table.do("name-issue", title="Origins")
    assert "issue #1, “Origins”" in table.do("end-issue")[0].text
    assert [table[name].data.xp for name in ("Volt", "Wisp", "Brute")] == [1, 1, 0]
    assert (table.game.state.issue, table.game.state.title) == (2, "")


def test_only_the_gm_ends_an_issue(table):
    with pytest.raises(Forbidden):
        table.do("end-issue", by="p1")


def test_force_3_hurt_down_to_1_costs_3_to_raise_and_is_then_2_of_4(table):
    table.do("edit", "Volt", xp=3)
    table.do("damage", "Volt", amount=2, stat="force")
    table.do("raise-stat", "Volt", by="p1", stat="Force")
    sheet = table["Volt"].data
    assert (sheet.xp, table.derived("Volt").force, sheet.force) == (0, 2, 4)


@pytest.mark.parametrize("xp", [0, 2])
def test_a_raise_needs_its_price_unless_the_gm_overrides(table, xp):
    table.do("edit", "Volt", xp=xp)
    with pytest.raises(Refusal, match="costs"):
        table.do("raise-stat", "Volt", by="p1", stat="force")
    table.do("raise-stat", "Volt", stat="force", override=True)
    assert [event.kind for event in table.heard_by("gm")] == ["edit", "override", "level"]
    assert (table["Volt"].data.force, table["Volt"].data.xp) == (4, 0)


def test_npcs_do_not_spend_xp(table):
    table.do("edit", "Brute", xp=5)
    with pytest.raises(Refusal, match="NPCs earn no XP"):
        table.do("raise-stat", "Brute", stat="brain")
