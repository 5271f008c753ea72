import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from rulesets.engine import Refusal, bestiary
from rulesets.engine.conversion import Conversion
from rulesets.engine.foreign import SOURCES
from rulesets.engine.things import describe
from sheets.management.games import ruleset_from
from sheets.management.rules_command import RulesCommand
from sheets.monsters.services import read_file
from sheets.prep.views.cards import glance


class Command(RulesCommand):
    help = "Reads every stat block in a text file, and converts each to a foe of one game."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="text or Markdown, or - to read a pipe")
        parser.add_argument(
            "--ruleset", required=True, metavar="ID", help="an RPG’s id, or a game file"
        )
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *, file: str, ruleset: str, **options: Any) -> None:
        game = ruleset_from(ruleset)
        try:
            foes = read_file(game, contents(file))
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        if options["json"]:
            listed = [bestiary.as_json(one) for one in foes]
            self.stdout.write(json.dumps(listed, indent=2, ensure_ascii=False))
        else:
            self.stdout.write("\n\n".join("\n".join(described(one)) for one in foes))


def contents(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(bestiary.MAX_TEXT_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(bestiary.MAX_TEXT_BYTES + 1)


def described(foe: Conversion) -> Iterator[str]:
    facts = glance(foe.file)["facts"].replace("\N{NO-BREAK SPACE}", " ")
    yield f"{foe.block.name} (from {SOURCES[foe.block.source]}){f': {facts}' if facts else ''}"
    for thing in foe.file.character.things:
        does = describe(foe.file.ruleset.thing_rules, thing)
        yield " ".join(["  ", f"{thing.name}:", *f"{does} {thing.description}".split()])[1:]
    yield from (f"  Warning: {one}" for one in foe.warnings)
