import pytest

from rulesets.d20_adventure import ruleset
from rulesets.engine import Dice, Malformed, Refusal
from rulesets.engine.files import character_from_document
from rulesets.engine.testing import MemoryTable


def newest(table):
    return list(table.game.characters.values())[-1]


def numbers(character):
    return character.data.fighting, character.data.skill, character.data.magic


def from_file(**data):
    document = {"format": "gmtools-character", "ruleset": "d20-adventure", "name": "Kit"}
    return character_from_document({**document, "data": data}).character


def test_health_is_two_d6_and_six_and_each_die_is_added_to_six(table):
    table.do("create-character", by="p1", name="Kit", dice=[3, 5, 2, 6, 1])
    assert (newest(table).data.hp, newest(table).data.max_hp) == (14, 14)
    assert numbers(newest(table)) == (8, 12, 7)


def test_the_dice_go_on_any_roll_but_each_only_once(table):
    table.do("create-character", by="p1", name="Kit", dice=[3, 5, 2, 6, 1])
    table.do("place-numbers", newest(table).id, by="p1", fighting=1, skill=2, magic=6)
    assert numbers(newest(table)) == (7, 8, 12)
    with pytest.raises(Refusal, match="each die once: 2, 6, 1"):
        table.do("place-numbers", newest(table).id, by="p1", fighting=1, skill=1, magic=6)


def test_points_one_four_and_six_give_seven_ten_and_twelve(table):
    table.do("create-character", by="p1", name="Kit", method="Bespoke", dice=[1, 1])
    assert sum(numbers(newest(table))) == 3 * 6 + 11
    table.do("place-numbers", newest(table).id, by="p1", fighting=1, skill=4, magic=6)
    assert numbers(newest(table)) == (7, 10, 12)


@pytest.mark.parametrize(
    ("points", "reason"),
    [((1, 4, 5), "exactly 11"), ((2, 4, 6), "exactly 11"), ((0, 5, 6), "at least 1")],
)
def test_bespoke_takes_exactly_eleven_points_and_one_at_least_on_each(table, points, reason):
    table.do("create-character", by="p1", name="Kit", method="bespoke")
    placed = dict(zip(("fighting", "skill", "magic"), points, strict=True))
    with pytest.raises(Refusal, match=reason):
        table.do("place-numbers", newest(table).id, by="p1", **placed)


def test_the_numbers_stay_put_once_finished(table):
    table.do("create-character", by="p1", name="Kit", method="bespoke")
    table.do("finish-character", newest(table).id)
    with pytest.raises(Refusal, match="already finished"):
        table.do("place-numbers", newest(table).id, by="p1", fighting=1, skill=4, magic=6)


def test_moving_points_does_not_shed_the_price_of_magic(table):
    table.do("create-character", by="p1", name="Kit", method="bespoke")
    table.do("set-price", newest(table).id, roll="fighting", worse=2)
    table.do("place-numbers", newest(table).id, by="p1", fighting=1, skill=4, magic=6)
    assert numbers(newest(table)) == (9, 10, 12)


def test_the_gm_starts_characters_at_any_level_and_a_player_does_not(table):
    table.do("create-character", name="Kit", level=4)
    assert newest(table).data.level == 4
    with pytest.raises(Refusal, match="start at level 0"):
        table.do("create-character", by="p1", name="Una", level=4)
    table.do("set-options", starting_level=2)
    for action in ("create-character", "random-character"):
        table.do(action, by="p1", name="Una")
        assert newest(table).data.level == 2


def test_random_characters_span_what_the_dice_allow():
    dice = Dice(1)
    sheets = [ruleset.characters.random(dice)[1] for _ in range(400)]
    assert {one.max_hp for one in sheets} == set(range(8, 19))
    assert {one.skill for one in sheets} == set(range(7, 13))
    assert all(one.hp == one.max_hp and any(item.damage for item in one.gear) for one in sheets)


def test_a_short_file_has_full_health_and_gear_as_plain_words():
    kit = from_file(max_hp=9, gear="Rusty sword, sword polish; Great Sword", spells=["Wisp"])
    assert kit.data.hp == 9
    assert [item.damage for item in kit.data.gear] == ["war", None, "heavy"]
    assert kit.data.spells[0].name == "Wisp"


@pytest.mark.parametrize(
    "data", [{"level": 6}, {"hp": -1}, {"max_hp": 5, "hp": 6}, {"fighting": 0}, {"challenge": 6}]
)
def test_a_file_with_an_illegal_value_is_refused(data):
    with pytest.raises(Malformed, match=f"(?i){list(data)[-1]}"):
        from_file(**data)


def test_the_demo_opens_on_a_fight():
    table = MemoryTable(ruleset)
    for request in ruleset.demo:
        table.send(request, "gm")
    assert len(table.view("p1").fight.order) == 8
