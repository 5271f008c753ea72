"""What `roll` and `odds` share: an expression on the command line, and no database."""

import re
from typing import IO, Any, cast

from django.core.management.base import CommandError, CommandParser, OutputWrapper
from rich.console import Console

from rulesets.engine.notation import DiceError, Expression, parse
from sheets.management.rules_command import RulesCommand

STARTS_WITH_A_MINUS = re.compile(r"-(?!-[a-z]|-$|h$|v[0-3]?$)")


class DiceCommand(RulesCommand):
    def run_from_argv(self, argv: list[str]) -> None:
        # A leading space keeps argparse from taking -1+d4 or -1,0,1 for an option.
        words = [f" {word}" if STARTS_WITH_A_MINUS.match(word) else word for word in argv[2:]]
        super().run_from_argv([*argv[:2], *words])

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("expression", nargs="+", metavar="EXPR", help="such as 4d6kh3+2")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.answer(parse(" ".join(options["expression"])), options)
        except DiceError as error:
            raise CommandError(str(error)) from None

    def answer(self, expression: Expression, options: dict[str, Any]) -> None:
        raise NotImplementedError

    def console(self, options: dict[str, Any]) -> Console:
        """Prints users' text as it is, with no markup read from it."""
        output = OutputWrapper(cast(Any, self.stdout), ending="")
        plain = options["no_color"] or not (options["force_color"] or self.stdout.isatty())
        return Console(
            file=cast(IO[str], output),
            force_terminal=not plain,
            markup=False,
            emoji=False,
            highlight=False,
        )
