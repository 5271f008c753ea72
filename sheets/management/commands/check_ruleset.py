from typing import Any

from django.core.management.base import CommandError, CommandParser

from rulesets.engine.conformance import PROMISES, check_ruleset
from rulesets.engine.conformance.suite import GAMES, MOVES
from sheets.management.games import ruleset_from
from sheets.management.rules_command import RulesCommand


class Command(RulesCommand):
    help = "Plays a ruleset at random and checks that it keeps the engine's contract."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("ruleset", help="its id, or the path of a game file")
        parser.add_argument("--games", type=int, default=GAMES, help="how many")
        parser.add_argument("--moves", type=int, default=MOVES, help="in each game")
        parser.add_argument("--seed", type=int, default=0, help="of the first game")

    def handle(self, *, ruleset: str, games: int, moves: int, seed: int, **options: Any) -> None:
        if games < 1 or moves < 1 or seed < 0:
            raise CommandError("--games and --moves count from 1, and --seed from 0.")
        found = ruleset_from(ruleset)
        report = check_ruleset(found, games=games, moves=moves, seed=seed)

        broken = {finding.promise for finding in report.findings}
        for promise, sentence in PROMISES.items():
            if promise in broken:
                self.stdout.write(f"{self.style.ERROR('FAIL')}  {sentence}")
            elif report.checked[promise]:
                self.stdout.write(f"{self.style.SUCCESS('ok')}    {sentence}")
        if unseen := [name for name in found.action_named if not report.taken[name]]:
            self.stdout.write(f"\nNever taken, so not checked: {', '.join(unseen)}.")
        if not report.passed:
            self.stdout.write(f"\n{report}\n")
            raise CommandError(f"{found.name} breaks the contract.")
        self.stdout.write(f"\n{found.name} passes, in {report.taken.total()} moves.")
