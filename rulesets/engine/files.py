"""The character file: short enough to type, and the way a character travels."""

import json
import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from rulesets.engine.dice import Dice
from rulesets.engine.documents import FORMAT_VERSION, parse_json, upgraded
from rulesets.engine.fields import Model, Name, clean_text
from rulesets.engine.game import AnyCharacter, Condition
from rulesets.engine.refusals import Malformed, TooLarge, reading_a_file, validated
from rulesets.engine.registry import get_ruleset
from rulesets.engine.ruleset import Document, Ruleset
from rulesets.engine.sides import Side

FORMAT = "gmtools-character"
MAX_FILE_BYTES = 1_000_000
MAX_NOTES = 50_000
_PREAMBLE = re.compile(r"\A\s*+(?:(?:```|//).*+\s*+)++")

Notes = Annotated[str, Field(max_length=MAX_NOTES), AfterValidator(clean_text)]


class _Contents(Model):
    name: Name
    data: Document = Field(default_factory=dict)
    conditions: list[Name] = Field(default_factory=list, max_length=30)
    notes: Notes = ""
    private_notes: Notes = ""
    portrait: str | None = None
    npc: bool = False
    minor: bool = False
    hidden: bool = False
    side: Side = "foe"


@dataclass
class CharacterFile:
    ruleset: Ruleset
    character: AnyCharacter
    notes: str = ""
    private_notes: str = ""
    portrait: str | None = None  # an image file, in Base64

    def as_document(self) -> Document:
        character = self.character
        optional = {
            "rules_version": self.ruleset.version if self.ruleset.version > 1 else None,
            "npc": character.npc,
            "minor": character.minor,
            "side": character.side if character.npc and character.side != "foe" else None,
            "conditions": [condition.name for condition in character.conditions],
            "notes": self.notes,
            "private_notes": self.private_notes,
            "portrait": self.portrait,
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
        return json.dumps(self.as_document(), indent=2, ensure_ascii=False) + "\n"


@reading_a_file()
def character_from_document(document: Any) -> CharacterFile:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Malformed(f'This is not a character file: it lacks "format": "{FORMAT}".')
    if "ruleset" not in document:
        raise Malformed("ruleset: this is needed.", field="ruleset")
    ruleset = get_ruleset(document["ruleset"])
    fields = upgraded(ruleset, {**document, "ruleset": ruleset.id}, is_table=False)
    del fields["format"]
    contents = validated(_Contents, fields)
    npc = contents.npc or contents.hidden
    character = validated(
        ruleset.character_model,
        {
            "id": "",
            **contents.model_dump(include={"name", "data", "hidden", "side"}),
            "npc": npc,
            "minor": contents.minor and npc,
            "conditions": [Condition(name=name) for name in contents.conditions],
        },
    )
    return CharacterFile(
        ruleset, character, contents.notes, contents.private_notes, contents.portrait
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


def random_character(ruleset: Ruleset, dice: Dice) -> AnyCharacter:
    name, sheet = ruleset.character_rules.random(dice)
    return ruleset.character_model(id="", name=name, data=sheet)
