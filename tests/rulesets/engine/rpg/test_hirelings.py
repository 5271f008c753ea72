import pytest

from rulesets.engine import Forbidden, Refusal
from rulesets.engine.registry import get_ruleset
from rulesets.engine.rpg import cast
from rulesets.engine.testing import MemoryTable

RPGS = ["d20-basic", "super-clash-mini", "d20-adventure", "card-rpg", "deeds-and-doers"]


def with_a_hireling(game="d20-basic"):
    table = MemoryTable(get_ruleset(game))
    table.do("add-hireling", name="Tam", seat="p1")
    table.add("Ada", owner="p1")
    return table, next(iter(table.game.characters))


@pytest.mark.parametrize("game", RPGS)
def test_a_hireling_is_run_by_one_player_and_read_by_all(game):
    table, tam = with_a_hireling(game)
    assert [one.name for one in table.view("p1").mine] == ["Ada", "Tam"]
    assert [one.name for one in table.view("p1").party] == ["Ada"]
    assert table.view("p2").characters[tam].data is not None
    assert table.game.seat_of(table[tam]).id == "p1"
    table.do("roll", tam, by="p1", expression="d6")
    with pytest.raises(Forbidden):
        table.do("roll", tam, by="p2", expression="d6")


def test_a_hireling_fights_on_its_own_turn_from_the_players_seat():
    table, tam = with_a_hireling()
    table.add("Rat", {"fixed": {"max_hp": 50, "defense": 5}}, npc=True)
    table.do("start-fight")
    if table.view().fight.active != tam:
        table.do("give-turn", tam)
    table.do("attack", tam, by="p1", target="Rat", dice=[19, 2])
    assert table["Rat"].data.hp < 50
    table.do("next-turn", by="p1")
    assert table.view().fight.active != tam


@pytest.mark.parametrize("marks", [{"side": "foe"}, {"side": "neutral"}, {"hidden": True}])
def test_one_who_turns_or_hides_goes_back_to_the_gm_for_good(marks):
    table, tam = with_a_hireling()
    table.do("mark", tam, **marks)
    table.do("mark", tam, side="ally", hidden=False)
    assert [one.name for one in table.view("p1").mine] == ["Ada"]
    assert table.view("p1").characters[tam].data is None


def test_a_hidden_foe_who_is_hired_appears_as_an_ally():
    table, _ = with_a_hireling()
    table.add("Wolf", npc=True, hidden=True)
    table.do("hire", "Wolf", seat="p2")
    (wolf,) = table.view("p2").mine
    assert (wolf.name, wolf.side, wolf.npc) == ("Wolf", "ally", True)


def test_only_the_gm_sends_one_away_and_they_come_back_as_a_hireling():
    table, tam = with_a_hireling()
    with pytest.raises(Refusal, match="Only the GM"):
        table.do("archive", tam, by="p1")
    stored = table[tam]
    table.do("archive", tam)
    table.arrange(lambda play: cast.arrive(play, stored, id=tam, owner="p1"))
    assert table[tam].hired


def test_the_party_hands_silver_to_a_hireling_and_back_in_the_open():
    table, tam = with_a_hireling()
    table.do("give-silver", "Ada", by="p1", target=tam, amount=5)
    events = table.do("give-silver", tam, by="p1", target="Ada", amount=2)
    assert [(one.text, one.audience.others) for one in events] == [("Tam gives 2 sp to Ada.", True)]
