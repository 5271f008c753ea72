import json
from fractions import Fraction
from typing import Any

from django.core.management.base import CommandParser
from rich.bar import Bar
from rich.table import Table
from rich.text import Text

from rulesets.engine import odds, percent
from rulesets.engine.notation import Expression
from sheets.management.dice_command import DiceCommand

READABLE_DENOMINATOR = 100_000


class Command(DiceCommand):
    help = "Draws the exact chances of a roll."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--at-least", type=int, metavar="N", help="the chance of N or more")

    def answer(self, expression: Expression, options: dict[str, Any]) -> None:
        chances, target = odds.distribution(expression), options["at_least"]
        chance = None if target is None else odds.chance_at_least(expression, target)
        margin = odds.margin(expression)
        if options["json"]:
            fields: dict[str, Any] = {"expression": expression.text, "reading": expression.reading}
            if chance is not None:
                fields |= {"at_least": target, "probability": float(chance)}
            fields |= {
                "mean": odds.mean(chances),
                "margin": float(margin),
                "distribution": {total: float(share) for total, share in chances.items()},
            }
            self.stdout.write(json.dumps(fields))
            return
        console = self.console(options)
        console.print(Text.assemble((expression.text, "bold"), f": {expression.reading}"))
        console.print(histogram(odds.bars(chances), target))
        console.print(f"Average: {round(odds.mean(chances), 2) + 0.0:,.2f}")
        if margin:
            error = f"1 in {margin.denominator:,}"
            console.print(f"Endless explosions are cut short: a chance may be off by {error}.")
        if chance is not None:
            console.print(f"At least {target}: {in_words(chance, margin)}", style="bold")


def in_words(chance: Fraction, margin: Fraction) -> str:
    if margin and not chance:
        return percent(margin, places=2)  # past the cut, which is not the same as impossible
    if 1 < chance.denominator <= READABLE_DENOMINATOR:
        return f"{percent(chance, places=2)} ({chance.numerator:,} in {chance.denominator:,})"
    return percent(chance, places=2)


def histogram(bars: list[odds.Bar], target: int | None) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in ("Total", "Chance", "At least"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column(max_width=44)
    tallest = max(bar.chance for bar in bars)
    for bar in bars:
        reaches = target is not None and bar.low >= target
        table.add_row(
            bar.label,
            percent(bar.chance, places=2),
            percent(bar.at_least, places=2),
            Bar(1, 0, bar.chance / tallest, color="green" if reaches else "blue"),
        )
    return table
