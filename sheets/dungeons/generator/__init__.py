"""Makes a whole adventure from a seed. The same order and party always give the same one."""

from sheets.dungeons.generator.fights import Party
from sheets.dungeons.generator.making import (
    Dungeon,
    generate,
    new_heroes,
    nobody,
    roll_again,
    unlike,
)
from sheets.dungeons.generator.order import DIFFICULTIES, MAX_PLACES, MIN_PLACES, Order, order_in
from sheets.dungeons.generator.tables import themes

__all__ = [
    "DIFFICULTIES",
    "MAX_PLACES",
    "MIN_PLACES",
    "Dungeon",
    "Order",
    "Party",
    "generate",
    "new_heroes",
    "nobody",
    "order_in",
    "roll_again",
    "themes",
    "unlike",
]
