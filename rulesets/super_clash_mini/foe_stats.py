"""The few numbers that a GM types for a foe, read from a whole sheet and written back to it."""

from rulesets.engine import Document
from rulesets.super_clash_mini.creation import QuickFoe, quick_foe
from rulesets.super_clash_mini.sheet import STATS, Sheet


def read(sheet: Sheet) -> Document:
    return {**{stat: sheet.full(stat) for stat in STATS}, "powers": ", ".join(sheet.powers)}


def changes(sheet: Sheet, typed: Document) -> Document:
    return quick_foe(QuickFoe(**typed)).model_dump(include=set(typed))
