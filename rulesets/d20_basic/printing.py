"""The printed sheet."""

from rulesets.d20_basic.numbers import Character
from rulesets.d20_basic.sheet import ABILITIES
from rulesets.engine.layout import Look, Page, Stat, Stats


def printed_sheet(character: Character | None) -> Page:
    scores = [
        Stat(name, character.data.scores[ability] if character else None)
        for ability, name in ABILITIES.items()
    ]
    return Page("d20 Basic", character.name if character else None, Look(), [Stats(scores)])
