from dataclasses import replace

import pytest

from rulesets.d20_basic import ruleset
from rulesets.engine import Forbidden, Malformed, Refusal
from rulesets.engine.perform import change
from rulesets.engine.rpg.cast import arrive
from rulesets.engine.testing import MemoryTable
from tests.rulesets.d20_tables import fight, new_table


def test_a_players_new_character_is_theirs_and_the_gms_is_nobodys():
    table = new_table()
    for seat in ("p1", "p1", "gm"):
        table.do("random-character", by=seat)
    assert [one.owner for one in table.game.characters.values()] == ["p1", "p1", None]
    assert len(table.view("p1").mine) == 2


@pytest.mark.parametrize("seed", range(5))
def test_a_random_party_shares_no_first_name(seed):
    table = MemoryTable(ruleset, seed=seed)
    for _ in range(7):
        table.do("random-character")
    assert len({one.name.split()[0] for one in table.game.characters.values()}) == 7


def test_a_character_can_be_handed_to_another_seat_or_back_to_the_gm():
    table = fight()
    table.do("assign", "A", seat="p2")
    assert (table.view("p1").mine, len(table.view("p2").mine)) == ([], 2)
    table.do("assign", "A")
    assert table["A"].owner is None
    with pytest.raises(Refusal, match="onlooker"):
        table.do("assign", "A", seat="onlooker")


def test_a_player_character_cannot_be_hidden():
    with pytest.raises(Refusal, match="player character"):
        fight().do("mark", "A", hidden=True)


@pytest.mark.parametrize("params", [{"scores": {"str": 18}}, {"data": {"scores": {"str": 18}}}])
def test_an_edit_changes_any_part_of_the_data_and_leaves_the_rest(params):
    table = new_table()
    table.add("A", {"scores": {"dex": 7}, "sp": 9})
    assert table.do("edit", "A", **params)[-1].detail == "Scores, Str: 10 → 18"
    sheet = table["A"].data
    assert (sheet.scores["str"], sheet.scores["dex"], sheet.sp) == (18, 7, 9)


@pytest.mark.parametrize(
    "params", [{"scores": {"str": 21}}, {"scores": 3}, {"levle": 2}, {"hp": 21}, {"data": 1}]
)
def test_an_edit_must_leave_a_legal_sheet(params):
    with pytest.raises(Malformed):
        fight().do("edit", "A", **params)


def test_an_arrival_leaves_timed_conditions_behind():
    home, table = fight(), new_table()
    home.do("add-condition", "A", name="dazed", rounds=3)
    home.do("add-condition", "A", name="cursed")
    table.arrange(lambda play: arrive(play, home["A"], id="A"))
    assert [one.name for one in table["A"].conditions] == ["cursed"]


def test_only_the_gm_brings_an_npc():
    foe, table = fight()["C"], new_table()
    with pytest.raises(Forbidden):
        change(table.snapshot, table.game.seats["p1"], lambda play: arrive(play, foe), table.dice)


def test_a_ruleset_can_adjust_an_arrival_and_the_original_is_left_alone():
    def toll(play, character):
        character.data.sp -= 1

    home = fight()
    table = MemoryTable(replace(ruleset, characters=replace(ruleset.characters, on_arrive=toll)))
    table.arrange(lambda play: arrive(play, home["A"], id="A"))
    assert (table["A"].data.sp, home["A"].data.sp) == (49, 50)
