from typing import Any

from django.core.management.base import CommandParser

from rulesets.engine import Dice
from rulesets.engine.files import CharacterFile, random_character
from rulesets.engine.registry import get_ruleset
from sheets.management.rules_command import RulesCommand


class Command(RulesCommand):
    help = "Prints the file of a random legal character."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("ruleset", metavar="RULESET", help="the id of an RPG")
        parser.add_argument("--seed", type=int, metavar="N", help="gives the same character again")

    def handle(self, *, ruleset: str, seed: int | None, **options: Any) -> None:
        found = get_ruleset(ruleset)
        self.stdout.write(CharacterFile(found, random_character(found, Dice(seed))).as_text())
