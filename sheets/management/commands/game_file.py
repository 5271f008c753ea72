from typing import Any

from django.core.management.base import CommandParser

from rulesets.engine import game_files
from sheets.management.rules_command import RulesCommand


class Command(RulesCommand):
    help = "Prints a starting game file, to save and make your own."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help=", ".join(game_files.STARTERS))

    def handle(self, *, name: str, **options: Any) -> None:
        self.stdout.write(game_files.starter(name.strip().lower()))
