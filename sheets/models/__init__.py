from sheets.models.characters import Character, Note
from sheets.models.decks import SavedDeck
from sheets.models.log import Entry
from sheets.models.tables import Seat, Table, Token

__all__ = ["Character", "Entry", "Note", "SavedDeck", "Seat", "Table", "Token"]
