"""A character who is still being made is not fixed by a fight, and joins it when ready."""

import pytest

from rulesets.engine import Refusal
from rulesets.engine.registry import get_ruleset
from rulesets.engine.testing import MemoryTable


@pytest.fixture(params=["d20-basic", "d20-adventure"])
def begun(request):
    table = MemoryTable(get_ruleset(request.param))
    table.add("Foe", npc=True)
    (arrival,) = table.do("create-character", by="p1", name="Kit")
    table.do("start-fight")
    return table, arrival.characters[0]


def test_the_fight_starts_without_a_draft_and_says_so(begun):
    table, kit = begun
    assert table.game.fight.order == ["Foe"] and table[kit].data.creation
    assert table.heard_by("p1")[-1].text.startswith("Kit is still being made")
    with pytest.raises(Refusal, match="still being made"):
        table.do("join-fight", kit, by="p1")


def test_finishing_joins_the_fight_and_takes_nobodys_turn(begun):
    table, kit = begun
    table.do("finish-character", kit, by="p1")
    assert (set(table.game.fight.order), table.view().fight.active) == ({"Foe", kit}, "Foe")


def test_a_new_level_does_not_fix_a_draft(begun):
    table, kit = begun
    table.do("level-up")
    assert table[kit].data.creation
