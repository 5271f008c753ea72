import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from rulesets.engine import Refusal
from rulesets.engine.files import MAX_FILE_BYTES, CharacterFile, read_character
from sheets.management.rules_command import RulesCommand


class Command(RulesCommand):
    help = "Checks a character file, and prints the character with its derived numbers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a character file, or - to read a pipe")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *, file: str, **options: Any) -> None:
        found = read(file)
        if options["json"]:
            derived = found.ruleset.character_rules.derive(found.character)
            document = {**found.as_document(), "derived": derived.model_dump(mode="json")}
            self.stdout.write(json.dumps(document, indent=2, ensure_ascii=False))
        else:
            self.stdout.write("\n".join(described(found)))


def read(name: str) -> CharacterFile:
    try:
        if name == "-":
            return read_character(sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
        with Path(name).open("rb") as file:
            return read_character(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}.") from None
    except Refusal as refusal:
        raise CommandError(f"{name}: {refusal}") from None


def described(found: CharacterFile) -> Iterator[str]:
    character, rules = found.character, found.ruleset.character_rules
    vitals = rules.vitals(character, rules.derive(character))
    meter = "{} of {}".format(*vitals.meter) if vitals.meter else ""
    conditions = [condition.name for condition in character.conditions]
    yield f"{character.name} ({found.ruleset.name})"
    yield ", ".join(filter(None, [vitals.summary, vitals.health, meter, *conditions]))
    yield ""
    for stat in vitals.stats:
        yield f"{stat.label} {stat.value}{f' = {stat.why}' if stat.why else ''}"
    yield ""
    for name, value in found.as_document()["data"].items():
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            yield f"{name}:"
            yield from (f"  {plain(item)}" for item in value)
        elif text := plain(value):
            yield f"{name}: {text}"


def plain(value: Any) -> str:
    """A stored value in a line, without what is empty or false."""
    if isinstance(value, dict):
        parts = {key: plain(item) for key, item in value.items()}
        return ", ".join(
            key if value[key] is True else f"{key} {text}" for key, text in parts.items() if text
        )
    if isinstance(value, list):
        return ", ".join(map(plain, value))
    if isinstance(value, bool) or value is None:
        return "yes" if value else ""
    return str(value)
