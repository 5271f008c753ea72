from sheets.models.characters import Character, Note, Portrait
from sheets.models.decks import SavedDeck
from sheets.models.log import Entry, Night, Stay
from sheets.models.preparation import Encounter, GmNote, Handout, LibraryFoe, RandomTable
from sheets.models.seats import Claim, Locker, Seat, Token
from sheets.models.tables import Table

__all__ = [
    "Character",
    "Claim",
    "Encounter",
    "Entry",
    "GmNote",
    "Handout",
    "LibraryFoe",
    "Locker",
    "Night",
    "Note",
    "Portrait",
    "RandomTable",
    "SavedDeck",
    "Seat",
    "Stay",
    "Table",
    "Token",
]
