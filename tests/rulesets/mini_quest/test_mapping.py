import pytest

from rulesets.engine import Dice
from rulesets.mini_quest.mapping import add_room
from rulesets.mini_quest.state import MOST_ROOMS
from tests.rulesets.mini_quest.invariants import check_map

R = [1, 2, 2, 3, 3, 4]


def dig_floor(count, seed, pick):
    dice, rooms = Dice(seed), []
    for _ in range(count):
        closed = [(room, door) for room in rooms for door in room.doors if door.to is None]
        width, length, doors = (dice.choice(R) for _ in range(3))
        room = add_room(rooms, pick(closed, dice) if rooms else None, (width, length), doors, dice)
        entrance = len(rooms) > 1
        assert len(room.doors) == min(doors + entrance, 2 * (width + length))
    return rooms


ORDERS = {
    "oldest": lambda closed, dice: closed[0],
    "newest": lambda closed, dice: closed[-1],
    "any": lambda closed, dice: dice.choice(closed),
}


@pytest.mark.parametrize("order", ORDERS)
def test_every_door_opens_on_a_room_with_all_the_doors_that_its_walls_hold(order):
    for seed in range(5):
        check_map(dig_floor(40, seed, ORDERS[order]))


def test_the_largest_floor_can_be_laid_out():
    check_map(dig_floor(MOST_ROOMS, 0, ORDERS["any"]))
