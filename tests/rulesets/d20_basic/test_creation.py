import pytest

from rulesets.d20_basic import ruleset
from rulesets.d20_basic.equipment import GOODS
from rulesets.engine import Dice, Refusal
from tests.rulesets.d20_tables import new_table

# The totals are 18, 3, 12, 9, 15, 6 and 10.
FACES = [6, 6, 6, 1, 1, 1, 4, 4, 4, 3, 3, 3, 5, 5, 5, 2, 2, 2, 3, 3, 4]
PLACED = {"str": 6, "dex": 9, "con": 18, "int": 10, "wis": 12, "cha": 15}


@pytest.fixture
def rolled():
    table = new_table()
    table.do("create-character", by="p1", name="Ann", dice=FACES)
    return table, next(iter(table.game.characters))


def test_a_new_character_is_level_one_with_fifty_silver(rolled):
    table, ann = rolled
    assert (table[ann].data.level, table[ann].data.sp, table[ann].owner) == (1, 50, "p1")


def test_the_player_places_the_six_best_and_one_gains_two(rolled):
    table, ann = rolled
    table.do("place-scores", ann, by="p1", scores=PLACED, boost="con")
    assert table[ann].data.scores == {**PLACED, "con": 20}
    assert table[ann].data.hp == 9


@pytest.mark.parametrize("change", [{"str": 3}, {"str": 18}, {"str": 7}])
def test_only_the_kept_totals_can_be_placed_once_each(rolled, change):
    table, ann = rolled
    with pytest.raises(Refusal, match="18, 15, 12, 10, 9, 6"):
        table.do("place-scores", ann, by="p1", scores=PLACED | change, boost="con")


def test_returns_during_creation_refund_in_full(rolled):
    table, ann = rolled
    for item in ("heavy-armor", "ammunition"):
        table.do("buy", ann, by="p1", item=item)
        table.do("return-item", ann, by="p1", item=item)
    assert (table[ann].data.sp, table[ann].data.items) == (50, [])


def test_after_creation_nothing_is_returned_or_moved(rolled):
    table, ann = rolled
    table.do("buy", ann, by="p1", item="shield")
    table.do("finish-character", ann)
    with pytest.raises(Refusal, match="only during creation"):
        table.do("return-item", ann, by="p1", item="shield")
    with pytest.raises(Refusal, match="already finished"):
        table.do("place-scores", ann, by="p1", scores=PLACED, boost="con")


def test_a_random_character_could_have_been_made_by_hand():
    for seed in range(200):
        _, sheet = ruleset.characters.random(Dice(seed))
        spent = sum(GOODS[i.kind].price * i.quantity // GOODS[i.kind].lot for i in sheet.items)
        assert (sheet.level, sheet.hp, sheet.sp + spent) == (1, sheet.max_hp, 50)
        assert all(3 <= score <= 20 for score in sheet.scores.values())
        assert sum(score > 18 for score in sheet.scores.values()) <= 1
        assert any(item.does.damage for item in sheet.equipped)
