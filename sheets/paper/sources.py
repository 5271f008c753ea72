"""The sheets that a ruleset offers, ready for `print_sheets`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from django.utils.translation import gettext as _
from pydantic import BaseModel

from rulesets.engine import Dice, Ruleset
from rulesets.engine.files import random_character
from rulesets.engine.game import AnyCharacter
from rulesets.engine.registry import get_ruleset
from rulesets.engine.things.paper import with_homebrew
from sheets.pdf.document import PrintError
from sheets.pdf.pages.job import Sheet, check_count

PLAYER = "Player"
# A small list of names can run out; then two characters share one.
TRIES_FOR_A_NEW_NAME = 20

T = TypeVar("T")


class AtTable(NamedTuple):
    """The options of the table that is printed for, and its state as the caller may see it."""

    options: BaseModel | None = None
    state: BaseModel | None = None

    def call(self, ruleset: Ruleset, printer: Callable[..., T], *given: Any) -> T:
        return ruleset.at_table(self.options, printer, *given, state=self.state)


NO_TABLE = AtTable()


def character_sheet(
    ruleset: Ruleset,
    character: AnyCharacter,
    notes: str = "",
    player: str = "",
    portrait: bytes | None = None,
    link: str = "",
    table: AtTable = NO_TABLE,
) -> Sheet:
    page = table.call(ruleset, ruleset.character_rules.printed_sheet, character)
    page = with_homebrew(ruleset, page, table.options, character)
    fields = [
        replace(field, value=player) if field.label == PLAYER and not field.value else field
        for field in page.fields
    ]
    conditions = [condition.name for condition in character.conditions]
    return Sheet(replace(page, fields=fields), notes, conditions, portrait, link)


def blank_sheets(ruleset: Ruleset, count: int = 1, table: AtTable = NO_TABLE) -> list[Sheet]:
    check_count(count)
    page = table.call(ruleset, ruleset.character_rules.printed_sheet, None)
    return [Sheet(with_homebrew(ruleset, page, table.options))] * count


def random_sheets(
    ruleset: Ruleset, count: int, seed: int | None = None, table: AtTable = NO_TABLE
) -> list[Sheet]:
    """Ready-made characters, each with a name of its own. One seed always gives the same ones."""
    check_count(count)
    dice = Dice(seed)
    characters: list[AnyCharacter] = []
    while len(characters) < count:
        for _try in range(TRIES_FOR_A_NEW_NAME):
            character = random_character(ruleset, dice, table.options)
            if all(character.name != other.name for other in characters):
                break
        characters.append(character)
    return [character_sheet(ruleset, character, table=table) for character in characters]


def random_sheets_of(ruleset_id: str, count: int, seed: int | None, table: AtTable) -> list[Sheet]:
    """For a worker, to which a ruleset cannot be sent."""
    return random_sheets(get_ruleset(ruleset_id), count, seed, table)


def reference_sheets(ruleset: Ruleset, table: AtTable = NO_TABLE) -> list[Sheet]:
    if not (ruleset.characters and ruleset.characters.gm_reference):
        raise PrintError(_("%(game)s has no GM’s reference.") % {"game": ruleset.name})
    page = table.call(ruleset, ruleset.characters.gm_reference)
    return [Sheet(with_homebrew(ruleset, page, table.options))]


def extra_sheets(ruleset: Ruleset, table: AtTable = NO_TABLE) -> list[Sheet]:
    """The game's other pages, such as a map to play on."""
    if not ruleset.printables:
        raise PrintError(_("%(game)s has no other pages to print.") % {"game": ruleset.name})
    return [Sheet(table.call(ruleset, page)) for page in ruleset.printables.values()]
