import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from rich.console import Console
from rich.progress import Progress as ProgressBar

from rulesets.engine import Dice, Document, percent
from rulesets.engine.documents import dump
from rulesets.engine.rpg.foes import starters
from sheets.forecasts import playing as forecasts
from sheets.management.commands.show import read
from sheets.management.rules_command import RulesCommand
from sheets.prep.services.encounters import handfuls_in

TURNS_A_STEP = 200_000


class Command(RulesCommand):
    help = "Plays a fight many times, and prints the party's chances."

    def add_arguments(self, parser: CommandParser) -> None:
        helps = {"--party": "character files", "--foes": 'the same, or starter foes: "4 goblins"'}
        for side, text in helps.items():
            parser.add_argument(
                side, nargs="+", action="extend", required=True, metavar="FILE", help=text
            )
        parser.add_argument("--runs", type=int, default=forecasts.RUNS)
        parser.add_argument("--seed", type=int, help="for the same result each time")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(
        self, *, party: list[str], foes: list[str], runs: int, seed: int | None, **options: Any
    ) -> None:
        if not 1 <= runs <= forecasts.MAX_RUNS:
            raise CommandError(f"--runs must be from 1 to {forecasts.MAX_RUNS:,}.")
        lines = [one for one in foes if _is_a_line_of_foes(one)]
        foes = [one for one in foes if one not in lines]
        files = {name: read(name) for name in dict.fromkeys(party + foes)}
        ruleset = files[party[0]].ruleset
        for name, file in files.items():
            if file.ruleset is not ruleset:
                raise CommandError(f"{name} is for {file.ruleset.name}, not for {ruleset.name}.")
        handfuls = handfuls_in("\n".join(lines), starters(ruleset))
        named = [(one.file.character, one.number) for one in handfuls]
        allies = [one for one, count in named if one.with_party for _ in range(count)]
        question = forecasts.question_about(
            ruleset,
            dump(ruleset, ruleset.new_game()),
            [files[name].character for name in party] + allies,
            [(files[name].character, 1) for name in foes] + [one for one in named if one[0].is_foe],
        )
        seeds, so_far, result = Dice(seed), forecasts.Progress(), dict[str, Any]()
        console = Console(stderr=True)
        with ProgressBar(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Fighting", total=runs)
            while not result.pop("done", False):
                step_seed = seeds.below(2**64)
                so_far, result = forecasts.forecast(question, runs, step_seed, so_far, TURNS_A_STEP)
                bar.update(task, completed=result["runs"])
        as_json = json.dumps(result, indent=2, ensure_ascii=False)
        self.stdout.write(as_json if options["json"] else "\n".join(_described(result)))


def _is_a_line_of_foes(argument: str) -> bool:
    if argument == "-" or argument.lower().endswith(".json"):
        return False
    with suppress(OSError):  # too long for a file's name
        return not Path(argument).exists()
    return True


def _described(result: Document) -> Iterator[str]:
    rounds = result["rounds"]
    yield (
        f"{result['verdict'].capitalize()}: the party wins {result['party_wins']:.1%} "
        f"± {result['margin']:.1%} of {result['runs']:,} fights."
    )
    yield f"Rounds: about {rounds['median']}, mostly {rounds['low']} to {rounds['high']}."
    for one in result["party"]:
        dies = "" if one["dies"] is None else f", dies {percent(one['dies'])}"
        yield f"  {one['name']} goes down {percent(one['goes_down'])}{dies}"
    yield f"Tactics: {result['tactics']}"
