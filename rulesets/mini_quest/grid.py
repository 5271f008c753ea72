"""Squares of a floor. x grows to the east and y to the south; nothing goes diagonally."""

from collections.abc import Container
from typing import Literal, TypeAlias

Square: TypeAlias = tuple[int, int]
Direction: TypeAlias = Literal["north", "east", "south", "west"]

STEPS: dict[Direction, Square] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
}
OPPOSITE: dict[Direction, Direction] = {
    "north": "south",
    "east": "west",
    "south": "north",
    "west": "east",
}


def beside(square: Square, direction: Direction, steps: int = 1) -> Square:
    across, down = STEPS[direction]
    return square[0] + across * steps, square[1] + down * steps


def neighbours(square: Square) -> list[Square]:
    return [beside(square, direction) for direction in STEPS]


def distance(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def rectangle(x: int, y: int, width: int, length: int) -> list[Square]:
    return [(column, row) for row in range(y, y + length) for column in range(x, x + width)]


def step_toward(start: Square, goal: Square, free: Container[Square]) -> Square:
    """The first square of a shortest way round the others or, with no way, any that is nearer."""
    if distance(start, goal) == 1:
        return start
    reached = [goal]
    for square in reached:
        if distance(square, start) == 1:
            return square
        reached += [one for one in neighbours(square) if one in free and one not in reached]
    nearer = (one for one in neighbours(start) if distance(one, goal) < distance(start, goal))
    return next((one for one in nearer if one in free), start)
