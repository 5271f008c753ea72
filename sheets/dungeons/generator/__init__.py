"""Makes a whole adventure from a seed. The same order and party always give the same one."""

from sheets.dungeons.generator.fights import Party
from sheets.dungeons.generator.making import (
    NEW_HEROES,
    Dungeon,
    generate,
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
    "NEW_HEROES",
    "Dungeon",
    "Order",
    "Party",
    "generate",
    "nobody",
    "order_in",
    "roll_again",
    "themes",
    "unlike",
]
