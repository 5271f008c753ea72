"""The character file: short enough to type, and the way a character travels."""

import json
import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field

from rulesets.engine.dice import Dice
from rulesets.engine.documents import FORMAT_VERSION, parse_json, upgraded
from rulesets.engine.fields import Model, Name, clean_text
from rulesets.engine.game import AnyCharacter, Condition
from rulesets.engine.refusals import Malformed, TooLarge, reading_a_file, validated
from rulesets.engine.registry import game_from_text, get_ruleset, text_of
from rulesets.engine.ruleset import Document, Ruleset
from rulesets.engine.sides import Side
from rulesets.engine.thing import Belongings, Thing
from rulesets.engine.thing_checks import checked

FORMAT = "gmtools-character"
MAX_FILE_BYTES = 1_000_000
MAX_NOTES = 50_000
_PREAMBLE = re.compile(r"\A\s*+(?:(?:```|//).*+\s*+)++")

Notes = Annotated[str, Field(max_length=MAX_NOTES), AfterValidator(clean_text)]


class _Contents(Model):
    name: Name
    data: Document = Field(default_factory=dict)
    conditions: list[Any] = Field(default_factory=list, max_length=30)
    things: Belongings = Field(default_factory=list)
    notes: Notes = ""
    private_notes: Notes = ""
    portrait: str | None = None
    npc: bool = False
    minor: bool = False
    hidden: bool = False
    side: Side = "foe"


class _ConditionNames(Model):
    conditions: list[Name]


class _ConditionThings(Model):
    conditions: list[Thing | None]


@dataclass
class CharacterFile:
    ruleset: Ruleset
    character: AnyCharacter
    notes: str = ""
    private_notes: str = ""
    portrait: str | None = None  # an image file, in Base64
    brought_game: bool = False  # the file held its game's text

    def as_document(self, *, with_game: bool = False) -> Document:
        """`with_game` is for a file that leaves, and so must open where its game is unknown."""
        character = self.character
        optional = {
            "rules_version": self.ruleset.version if self.ruleset.version > 1 else None,
            "npc": character.npc,
            "minor": character.minor,
            "side": character.side if character.npc and character.side != "foe" else None,
            "conditions": [_as_written(condition) for condition in character.conditions],
            "things": [thing.as_document() for thing in character.things],
            "notes": self.notes,
            "private_notes": self.private_notes,
            "portrait": self.portrait,
            "game_file": with_game and text_of(self.ruleset),
        }
        return {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "ruleset": self.ruleset.id,
            "name": character.name,
            "data": character.data.model_dump(mode="json", exclude_none=True),
            **{key: value for key, value in optional.items() if value},
        }

    def as_text(self) -> str:
        return json.dumps(self.as_document(with_game=True), indent=2, ensure_ascii=False) + "\n"


def _as_written(condition: Condition) -> str | Document:
    """Its name, unless it does something."""
    if condition.thing is None:
        return condition.name
    return condition.thing.model_dump(mode="json", exclude_defaults=True, exclude={"id"})


def _checked(ruleset: Ruleset, thing: Thing, path: str) -> Thing:
    try:
        return checked(ruleset.thing_rules, thing, path)
    except Malformed as error:
        raise Malformed(f"{error.field}: {error}", field=error.field) from None


def _conditions(ruleset: Ruleset, written: list[Any]) -> list[Condition]:
    names = [one.get("name") if isinstance(one, dict) else one for one in written]
    named = validated(_ConditionNames, {"conditions": names}).conditions
    things = [one if isinstance(one, dict) else None for one in written]
    read = validated(_ConditionThings, {"conditions": things}).conditions
    return [
        Condition(name=name, thing=thing and _checked(ruleset, thing, f"conditions.{at}."))
        for at, (name, thing) in enumerate(zip(named, read, strict=True))
    ]


@reading_a_file()
def character_from_document(document: Any) -> CharacterFile:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Malformed(f'This is not a character file: it lacks "format": "{FORMAT}".')
    if "ruleset" not in document:
        raise Malformed("ruleset: this is needed.", field="ruleset")
    named, text = document["ruleset"], document.get("game_file")
    ruleset = get_ruleset(named) if text is None else game_from_text(text, named)
    fields = upgraded(ruleset, {**document, "ruleset": ruleset.id}, is_table=False)
    del fields["format"]
    fields.pop("game_file", None)
    contents = validated(_Contents, fields)
    npc = contents.npc or contents.hidden
    character = validated(
        ruleset.character_model,
        {
            "id": "",
            **contents.model_dump(include={"name", "data", "hidden", "side"}),
            "npc": npc,
            "minor": contents.minor and npc,
            "conditions": _conditions(ruleset, contents.conditions),
            "things": [
                _checked(ruleset, thing, f"things.{at}.")
                for at, thing in enumerate(contents.things)
            ],
        },
    )
    return CharacterFile(
        ruleset, character, contents.notes, contents.private_notes, contents.portrait, bool(text)
    )


def read_character(content: bytes) -> CharacterFile:
    if len(content) > MAX_FILE_BYTES:
        raise TooLarge(f"A character file can be {MAX_FILE_BYTES // 1_000_000} MB at most.")
    if not content.strip():
        raise Malformed("The file is empty.")
    return character_from_document(parse_json(_unwrapped(decode_json_file(content))))


def _unwrapped(text: str) -> str:
    """Without a chat's code fence or an editor's comment above. Lines keep their numbers."""
    bare = _PREAMBLE.sub(lambda top: "\n" * top[0].count("\n"), text)
    return bare.rstrip().removesuffix("```")


def decode_json_file(content: bytes) -> str:
    """As `json.loads` reads bytes. A short file fits many code pages, so none is guessed."""
    try:
        return content.decode(json.detect_encoding(content)).lstrip("\ufeff")
    except UnicodeDecodeError:
        raise Malformed("The file is not Unicode text. Save it as UTF-8, and try again.") from None


def random_character(
    ruleset: Ruleset, dice: Dice, options: BaseModel | None = None
) -> AnyCharacter:
    name, sheet = ruleset.at_table(options, ruleset.character_rules.random, dice)
    return ruleset.character_model(id="", name=name, data=sheet)
