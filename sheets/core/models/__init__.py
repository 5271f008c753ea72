from sheets.core.models.characters import Character, Note
from sheets.core.models.games import GameText, GameVersion, OwnGame
from sheets.core.models.log import Entry
from sheets.core.models.seats import Seat, Token
from sheets.core.models.tables import Table

__all__ = [
    "Character",
    "Entry",
    "GameText",
    "GameVersion",
    "Note",
    "OwnGame",
    "Seat",
    "Table",
    "Token",
]
