"""What must hold after every move, written apart from the rules' own helpers."""

from itertools import pairwise

CAPS = [1, 2, 2, 3, 3, 4]


def apart(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def check_map(rooms):
    squares = [square for room in rooms for square in room.squares]
    floors = set(squares)
    assert len(floors) == len(squares), "rooms overlap"
    doors = [door for room in rooms for door in room.doors]
    assert len({door.id for door in doors}) == len(doors)
    assert len({(door.at, door.side) for door in doors}) == len(doors)
    assert any(door.to is None for door in doors), "no door is left to open"
    assert floors.isdisjoint(door.porch for door in doors)
    for room in rooms:
        assert {door.at for door in room.doors} <= set(room.squares)
        assert floors.isdisjoint(room.corridor), "a corridor runs through a room"
        assert all(apart(*pair) == 1 for pair in pairwise(room.corridor))
    for room in rooms[1:]:
        entrance = room.doors[0]
        [way_in] = [door for door in rooms[entrance.to - 1].doors if door.to == room.number]
        assert (room.corridor[0], room.corridor[-1]) == (way_in.porch, entrance.porch)
    kinds = [room.kind for room in rooms if room.kind != "plain"]
    assert kinds == ["sanctum", "boss", *["empty"] * len(kinds)][: len(kinds)]


def check_run(run):
    hero, room = run.adventurer, run.here
    stats = hero.rage, hero.grace, hero.precognition
    assert sum(stats) == run.floor + 1
    assert max(stats) <= CAPS[run.floor - 1]
    assert 0 <= hero.hp <= 5 + hero.rage
    assert (hero.hp == 0) == (run.outcome == "died")
    slots = [item.slot for item in hero.items if item.slot]
    assert len(hero.items) <= 4
    assert len(slots) == len(set(slots))
    assert hero.weapon.kind in ("sword", "axe", "dagger", "bow", "wand")
    assert not (hero.weapon.kind == "axe" and "off" in slots)
    assert all(item.slot in (None, *item.gear.slots) for item in hero.items)
    everyone = [run.at, *(monster.at for monster in room.monsters)]
    assert len(set(everyone)) == len(everyone), "two share a square"
    assert set(everyone) <= set(room.squares)
    assert (run.turn is not None) == bool(room.monsters and not run.outcome)
