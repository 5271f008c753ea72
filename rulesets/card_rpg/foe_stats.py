"""The few numbers that a GM types for a foe, read from a whole sheet and written back to it."""

from rulesets.card_rpg.sheet import FoeNumbers, Sheet
from rulesets.engine import Document


def read(sheet: Sheet) -> Document:
    return (sheet.foe or FoeNumbers()).model_dump(include=set(FoeNumbers.model_fields))


def changes(sheet: Sheet, typed: Document) -> Document:
    return {"foe": typed} if typed else {}
