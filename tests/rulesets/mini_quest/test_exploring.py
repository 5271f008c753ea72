import pytest

from rulesets.engine import Refusal
from rulesets.mini_quest import exploring, rooms
from rulesets.mini_quest.grid import beside
from tests.rulesets.mini_quest.quest import FIRST, HALL, LAIR, SPECIAL, Quest, at_the_stairs


def test_a_room_takes_five_rolls():
    table = Quest(armor="cloth")
    table.act("open-door", [6, 2, 4, 5, 6, FIRST])
    room = table.run.here
    assert (room.length, room.width, len(room.monsters), room.chests) == (4, 2, 2, 2)
    assert [door.to for door in room.doors] == [1, None, None, None]
    assert table.run.at == room.doors[0].at


@pytest.mark.parametrize(("monster_die", "squares"), [(2, 2), (4, 4), (6, 4)])
def test_a_room_grows_until_everyone_fits(monster_die, squares):
    table = Quest([1, 1, 1, monster_die, 1, FIRST], armor="cloth")
    assert len(table.run.here.squares) == squares


def test_chests_take_no_square_and_doors_are_capped_by_wall_space():
    table = Quest()
    table.act("open-door", [1, 1, 6, 1, 6])
    assert (len(table.run.here.squares), len(table.run.here.doors)) == (1, 4)


def test_special_rooms_are_a_sanctum_then_the_boss_then_empty():
    table = at_the_stairs()
    table.act("open-door", SPECIAL)
    assert [room.kind for room in table.run.rooms] == ["plain", "sanctum", "boss", "empty"]
    assert [room.chests for room in table.run.rooms[1:]] == [0, 1, 0]


def test_the_boss_is_stronger_than_the_floors_monsters():
    table = Quest(SPECIAL, armor="cloth")
    table.act("open-door", [1, 1, 1, 1, 1, FIRST])
    assert (table.numbers.monster_defence, table.numbers.monster_attack) == (5, 1)
    assert (len(table.run.here.monsters), len(table.run.here.squares)) == (1, 2)


def kinds_after(table, *rolls):
    for faces in rolls:
        table.act("open-door", faces)
    return {room.number: room.kind for room in table.run.rooms if room.kind != "plain"}


def test_in_the_short_game_room_five_is_the_sanctum_and_room_ten_the_bosss():
    table = Quest(short_game=True, armor="cloth")
    crowded = [6, 6, 6, 6, 6]
    found = kinds_after(table, *[HALL] * 3, crowded, *[HALL] * 4, [*crowded, FIRST])
    assert found == {5: "sanctum", 10: "boss"}
    assert (table.run.rooms[4].monsters, table.run.rooms[4].chests) == ([], 0)
    assert (len(table.run.here.monsters), table.run.here.chests) == (1, 1)


def test_the_short_game_forces_no_room_that_has_come_already():
    table = at_the_stairs(short_game=True)
    assert kinds_after(table, *[HALL] * 8) == {2: "sanctum", 3: "boss"}


def test_the_full_game_forces_nothing():
    assert kinds_after(Quest(), *[HALL] * 11) == {}


def test_a_floor_at_its_limit_has_its_boss_and_opens_no_more_doors(monkeypatch):
    monkeypatch.setattr(rooms, "LAST_ROOMS", (2, 3))
    for module in (rooms, exploring):
        monkeypatch.setattr(module, "MOST_ROOMS", 3)
    table = Quest(weapon="axe", armor="cloth")
    assert kinds_after(table, HALL, [*HALL, FIRST]) == {2: "sanctum", 3: "boss"}
    table.place((0, 0), (1, 0)).act("attack", [6])
    with pytest.raises(Refusal, match="stuck"):
        table.act("open-door")


def test_an_unused_sanctum_can_be_returned_to_for_one_rest():
    table = Quest(SPECIAL)
    with pytest.raises(Refusal, match="unhurt"):
        table.act("rest")
    table.act("open-door", HALL)
    with pytest.raises(Refusal, match="only in a sanctum"):
        table.set(hp=1).act("rest")
    table.act("go", room=1)
    table.act("rest")
    assert table.hero.hp == 6
    with pytest.raises(Refusal, match="one rest"):
        table.set(hp=1).act("rest")


def test_stepping_into_a_door_opens_it_and_stepping_back_returns():
    table = Quest()
    door = table.run.here.doors[0]
    table.act("step", HALL, direction=door.side)
    entrance = table.run.here.doors[0]
    assert (table.run.room, beside(table.run.at, entrance.side)) == (2, table.run.here.corridor[-1])
    table.act("step", direction=entrance.side)
    assert (table.run.room, table.run.at) == (1, door.at)


def test_walls_stop_a_step():
    table = Quest([1, 1, 1, 1, 4])
    wall = "north" if table.run.here.doors[0].side != "north" else "south"
    with pytest.raises(Refusal, match="wall"):
        table.act("step", direction=wall)


def test_a_door_is_no_way_to_slip_out_of_a_fight():
    table = Quest([*LAIR, FIRST], armor="cloth")
    with pytest.raises(Refusal, match="retreat"):
        table.act("step", direction=table.run.here.doors[0].side)
    with pytest.raises(Refusal, match="Not during a fight"):
        table.act("open-door")


def test_any_closed_door_that_you_can_walk_to_can_be_opened():
    table = Quest()
    table.act("open-door", HALL)
    table.act("open-door", HALL, door=table.run.rooms[0].doors[3].id)
    assert table.run.here.doors[0].to == 1


def test_monsters_bar_the_way_to_what_lies_beyond_them():
    table = Quest([*LAIR, FIRST], armor="cloth").place((0, 0), (3, 3))
    first, second = table.run.here.doors
    table.act("retreat", HALL, door=first.id)
    with pytest.raises(Refusal, match="not a closed door that you can walk to"):
        table.act("open-door", door=second.id)
    table.act("go", [FIRST], room=1)
    table.place((0, 0), (3, 3)).act("retreat", HALL, door=second.id)
    with pytest.raises(Refusal, match="Monsters bar the way"):
        table.act("go", room=2)


def test_no_door_is_offered_when_monsters_hold_the_only_way_on():
    table = Quest([1, 1, 1, 1, 4], armor="cloth")
    table.act("open-door", [*LAIR, FIRST])
    table.place((0, 0), (3, 3)).act("retreat")
    assert table.view("p1").why_not("open-door") == "Monsters bar the way to every closed door."


@pytest.mark.parametrize("room", [-1, 0, 3])
def test_you_cannot_walk_to_a_room_that_is_not_on_the_map(room):
    table = Quest()
    table.act("open-door", HALL)
    with pytest.raises(Refusal, match="no such room"):
        table.act("go", room=room)
