"""Kinds of foe, each a character file to make copies of, and the few numbers that a GM types."""

from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import BaseModel

from rulesets.engine.files import CharacterFile
from rulesets.engine.refusals import Malformed, validated
from rulesets.engine.rpg.cast import edited_sheet
from rulesets.engine.ruleset import Document, Foe, Ruleset


class Handful(NamedTuple):
    file: CharacterFile
    number: int
    hidden: bool
    dice: str = ""  # rolled for the number when they come on; `number` is then its average


def starter(ruleset: Ruleset, foe: Foe) -> CharacterFile:
    sheet = validated(ruleset.character_rules.sheet, foe.data)
    file = new_kind(ruleset, foe.name, sheet, minor=foe.minor, notes=foe.note)
    return changed(file, things=[one.model_copy(deep=True) for one in foe.things])


def new_kind(
    ruleset: Ruleset, name: str, sheet: BaseModel, *, minor: bool, notes: str = ""
) -> CharacterFile:
    character = ruleset.character_model(id="", name=name, data=sheet, npc=True, minor=minor)
    return CharacterFile(ruleset, character, notes)


def changed(file: CharacterFile, **fields: Any) -> CharacterFile:
    """A copy with other values for its character's fields. None leaves a field as it is."""
    given = {name: value for name, value in fields.items() if value is not None}
    return replace(file, character=file.character.model_copy(update=given))


def stats_of(file: CharacterFile) -> Document:
    """The numbers of a quick foe, as this one has them."""
    rules, sheet = file.ruleset.character_rules, file.character.data
    if rules.foe_stats:
        return rules.foe_stats(sheet)
    names = set(rules.quick_foe[0].model_fields) if rules.quick_foe else set()
    stats: Document = sheet.model_dump(mode="json", include=names)
    return stats


def with_stats(file: CharacterFile, typed: Document) -> CharacterFile:
    """The same foe, with only these numbers changed."""
    rules, sheet, present = file.ruleset.character_rules, file.character.data, stats_of(file)
    if rules.quick_foe is None:
        raise Malformed(f"{file.ruleset.name} has no numbers to type for a foe.")
    stats = validated(rules.quick_foe[0], {**present, **typed}).model_dump(mode="json")
    different = {name: stats[name] for name in typed if stats[name] != present.get(name)}
    changes = rules.foe_changes(sheet, different) if rules.foe_changes else different
    if not changes.keys() <= rules.sheet.model_fields.keys():
        raise Malformed(f"Add {file.character.name} as it is, and then edit its sheet.")
    return changed(file, data=edited_sheet(rules, sheet, changes)) if changes else file
