from typing import Any

from django.core.management.base import CommandParser

from rulesets.engine import Dice
from rulesets.engine.files import CharacterFile, random_character
from sheets.management.games import ruleset_from
from sheets.management.rules_command import RulesCommand


class Command(RulesCommand):
    help = "Prints the file of a random legal character."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("ruleset", metavar="RULESET", help="an RPG’s id, or a game file")
        parser.add_argument("--seed", type=int, metavar="N", help="gives the same character again")

    def handle(self, *, ruleset: str, seed: int | None, **options: Any) -> None:
        found = ruleset_from(ruleset)
        self.stdout.write(CharacterFile(found, random_character(found, Dice(seed))).as_text())
