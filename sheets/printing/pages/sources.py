"""The sheets that a ruleset offers, ready for `print_sheets`.

`settings` are the options of the table that is printed for. None stands for the defaults.
"""

from dataclasses import replace

from django.utils.translation import gettext as _
from pydantic import BaseModel

from rulesets.engine import Dice, Ruleset
from rulesets.engine.files import random_character
from rulesets.engine.game import AnyCharacter
from rulesets.engine.registry import get_ruleset
from sheets.printing.document import PrintError
from sheets.printing.pages.job import Sheet, check_count

PLAYER = "Player"
# A small list of names can run out; then two characters share one.
TRIES_FOR_A_NEW_NAME = 20


def character_sheet(
    ruleset: Ruleset,
    character: AnyCharacter,
    notes: str = "",
    player: str = "",
    portrait: bytes | None = None,
    link: str = "",
    settings: BaseModel | None = None,
) -> Sheet:
    page = ruleset.at_table(settings, ruleset.character_rules.printed_sheet, character)
    fields = [
        replace(field, value=player) if field.label == PLAYER and not field.value else field
        for field in page.fields
    ]
    conditions = [condition.name for condition in character.conditions]
    return Sheet(replace(page, fields=fields), notes, conditions, portrait, link)


def blank_sheets(
    ruleset: Ruleset, count: int = 1, settings: BaseModel | None = None
) -> list[Sheet]:
    check_count(count)
    return [Sheet(ruleset.at_table(settings, ruleset.character_rules.printed_sheet, None))] * count


def random_sheets(
    ruleset: Ruleset, count: int, seed: int | None = None, settings: BaseModel | None = None
) -> list[Sheet]:
    """Ready-made characters, each with a name of its own. One seed always gives the same ones."""
    check_count(count)
    dice = Dice(seed)
    characters: list[AnyCharacter] = []
    while len(characters) < count:
        for _try in range(TRIES_FOR_A_NEW_NAME):
            character = random_character(ruleset, dice)
            if all(character.name != other.name for other in characters):
                break
        characters.append(character)
    return [character_sheet(ruleset, character, settings=settings) for character in characters]


def random_sheets_of(
    ruleset_id: str, count: int, seed: int | None, settings: BaseModel | None
) -> list[Sheet]:
    """For a worker, to which a ruleset cannot be sent."""
    return random_sheets(get_ruleset(ruleset_id), count, seed, settings)


def reference_sheets(
    ruleset: Ruleset, settings: BaseModel | None = None, state: BaseModel | None = None
) -> list[Sheet]:
    if not (ruleset.characters and ruleset.characters.gm_reference):
        raise PrintError(_("%(game)s has no GM’s reference.") % {"game": ruleset.name})
    return [Sheet(ruleset.at_table(settings, ruleset.characters.gm_reference, state=state))]


def extra_sheets(ruleset: Ruleset, settings: BaseModel | None = None) -> list[Sheet]:
    """The game's other pages, such as a map to play on."""
    if not ruleset.printables:
        raise PrintError(_("%(game)s has no other pages to print.") % {"game": ruleset.name})
    return [Sheet(ruleset.at_table(settings, page)) for page in ruleset.printables.values()]
