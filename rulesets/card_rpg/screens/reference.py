"""The cards and tables of the rules reference and of character creation."""

from functools import cache

from rulesets.card_rpg.cards import POWERS, Face, house_cards
from rulesets.card_rpg.professions import PROFESSIONS
from rulesets.card_rpg.screens.common import shown
from rulesets.card_rpg.skills import ABOUT_SKILL, written
from rulesets.card_rpg.state import USUAL
from rulesets.engine import Document


def _with_note(face: Face, profession: str | None = None) -> Document:
    return {**shown(face, profession), "note": USUAL.note_on(face)}


@cache
def reference() -> Document:
    return {
        "professions": [
            {
                **one.model_dump(include={"id", "icon", "text"}),
                "shines": list(one.shines),
                "dice": [(skill, written(pool)) for skill, pool in one.dice.items()],
                "powers": [_with_note(POWERS[name], one.id) for name in one.powers],
            }
            for one in PROFESSIONS.values()
        ],
        "skills": [(skill, text) for skill, (_, text) in ABOUT_SKILL.items()],
        "targets": list(USUAL.targets.items()),
        "heritages": [_with_note(face) for face in house_cards("heritage")],
        "items": [_with_note(face) for face in house_cards("item")],
        "statuses": [_with_note(f) for f in [*house_cards("status"), *house_cards("resistance")]],
    }
