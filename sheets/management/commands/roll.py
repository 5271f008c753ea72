import json
import re
from collections.abc import Sequence
from typing import Any

from django.core.management.base import CommandError, CommandParser
from rich.text import Text

from rulesets.engine.dice import Dice
from rulesets.engine.notation import Expression
from rulesets.engine.notation.errors import quoted
from rulesets.engine.rolls import Die, Roll, Sides, faces_of
from sheets.management.dice_command import DiceCommand


class Command(DiceCommand):
    help = "Rolls dice, or adds up the real dice that you rolled."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--dice", metavar="1,3,5", help="your faces, in the order rolled")

    def answer(self, expression: Expression, options: dict[str, Any]) -> None:
        if options["dice"] is None:
            roll = expression.roll(Dice().draw)
        else:
            roll = roll_with_faces(expression, read_faces(options["dice"]))
        if options["json"]:
            fields = roll.model_dump(exclude={"roller"}) | {"secret": expression.secret}
            self.stdout.write(json.dumps(fields))
            return
        console = self.console(options)
        headline = Text.assemble(f"{roll.expression} = ", (str(roll.total), "bold"))
        headline.append(f"  {roll.label}" if roll.label else "")
        headline.append("  (secret)" if expression.secret else "")
        lines = [headline]
        if roll.dice:
            faces = (shown(die, console.is_terminal) for die in roll.dice)
            lines.append(Text("Dice: ") + Text(" ").join(faces))
        if roll.arithmetic != str(roll.total).replace("-", "−"):
            lines.append(Text(f"Sum:  {roll.arithmetic}"))
        console.print(*lines, Text(roll.reading, "dim"), sep="\n", soft_wrap=True)


def shown(die: Die, styled: bool) -> Text:
    if not die.kept:
        return Text(str(die.face), "strike dim") if styled else Text(f"~~{die.face}~~")
    return Text(f"{die.face}✓", "green") if die.success else Text(str(die.face))


def read_faces(typed: str) -> list[int]:
    words = re.findall(r"[^\s,;]+", typed.replace("−", "-"))
    for word in words:
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", word):
            raise CommandError(f"{quoted(word)} is not a face; write them as in --dice 1,3,5.")
    return [int(word) for word in words]


def roll_with_faces(expression: Expression, faces: list[int]) -> Roll:
    remaining = iter(faces)

    def take(sides: Sides) -> Die:
        face, possible = next(remaining, None), faces_of(sides)
        if face is None:
            raise CommandError(f"Too few faces: --dice gives {len(faces)}, and a d{sides} is next.")
        if face not in possible:
            raise CommandError(f"A d{sides} shows {possible[0]} to {possible[-1]}, not {face}.")
        return Die(sides=sides, face=face, typed=True)

    def draw(handful: Sequence[Sides]) -> list[Die]:
        return [take(sides) for sides in handful]

    roll = expression.roll(draw)
    if len(roll.dice) < len(faces):
        raise CommandError(
            f"Too many faces: --dice gives {len(faces)}, and the roll uses {len(roll.dice)}."
        )
    return roll
