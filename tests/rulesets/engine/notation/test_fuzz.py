import math
import random
from contextlib import suppress
from fractions import Fraction

import pytest

from rulesets.engine import odds
from rulesets.engine.dice import Dice
from rulesets.engine.notation import DiceError, parse
from rulesets.engine.notation.modifiers import KIND_OF
from tests.caps import capped
from tests.dice_tools import random_notation

SCRAPS = [
    *KIND_OF,
    *"0123456789d%F+-*/x(){}[],#<>=. ",
    *"−×÷≥²٣ｄİſ§🎲\0\n\u200b\u202e\ud800",
    *["//", "floor(", "/gmr ", "d66", "1000", "10000", "9" * 15, "9" * 200, " adv", " word"],
]
ROUNDING = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda x: math.floor(x + Fraction(1, 2)),
}


def mangled(rng):
    text = list(random_notation(rng, ["", 0, 1, 2, 3, 5], [1, 2, 6, 20, 66, "F", "%"]))
    for _ in range(rng.choice([0, 0, 1, 1, 2, 6])):
        at = rng.randint(0, len(text))
        text[at : at + rng.randint(0, 2)] = rng.choice(SCRAPS)
    return "".join(text)


def worked_out(arithmetic):
    """Python is the second opinion on the sum that is shown."""
    source = arithmetic.replace("−", "-").replace("×", "*").replace("/", "* one /")
    return eval(source, {"one": Fraction(1), **ROUNDING})


@capped()
def is_rolled(text, run):
    try:
        expression = parse(text)
    except DiceError as error:
        assert str(error).endswith((".", "?")) and "\n" not in str(error), text
        assert str(error).encode()
        return False
    roll = expression.roll(Dice(run).draw)
    again = parse(expression.text).roll(Dice(run).draw)
    assert (again.total, again.dice) == (roll.total, roll.dice), text
    assert len(roll.dice) > 500 or worked_out(roll.arithmetic) == roll.total, text
    assert roll.model_dump_json()
    if run % 40 == 0:
        with suppress(odds.OddsTooCostly):
            chances = odds.distribution(expression)
            assert roll.total in chances, text
            assert len(odds.bars(chances)) <= 40, text
    return True


@pytest.mark.parametrize("runs", [2_000, pytest.param(30_000, marks=pytest.mark.soak)])
def test_any_text_is_rolled_faithfully_or_refused_in_a_sentence(runs):
    rng = random.Random(runs)
    assert runs / 5 < sum(is_rolled(mangled(rng), run) for run in range(runs)) < runs
