import pytest

from rulesets.engine import Refusal

BELL = {
    "name": "the silver bell",
    "uses": 1,
    "recharge": "scene",
    "use": {"condition": {"name": "spellbound"}},
}


def test_a_thing_is_used_in_the_chronicle_and_comes_back_with_the_chapter(table):
    table.do("give-thing", "Maud", thing=BELL)
    table.do("use-thing", "Maud", by="p1", thing="the silver bell", target="Troll")
    assert table.game.state.entries[-1].text == "Maud made use of the silver bell upon Troll."
    assert table.derived("Troll").conditions == ["spellbound"]
    with pytest.raises(Refusal, match="no uses left"):
        table.do("use-thing", "Maud", by="p1", thing="the silver bell", target="Troll")
    table.do("end-chapter")
    assert table["Maud"].things[0].left == 1


def test_a_hidden_denizens_use_stays_out_of_the_chronicle(table):
    table.add("Ghost", npc=True, hidden=True, things=[BELL])
    table.do("use-thing", "Ghost", thing="the silver bell", target="Maud")
    assert table.game.state.entries == []
    assert [one.text for one in table.heard_by("p1")] == ["Maud gains a condition: spellbound."]


@pytest.mark.parametrize("numbers", [{"bonuses": {"attack": 1}}, {"use": {"damage": "d6"}}])
def test_a_thing_has_no_numbers(table, numbers):
    with pytest.raises(Refusal, match="This game has no"):
        table.do("give-thing", "Maud", thing={"name": "a sword", **numbers})
