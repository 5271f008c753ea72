"""The distribution of what is typed in the roller, worked out away from the server's threads."""

from functools import lru_cache
from typing import NamedTuple

from rulesets.engine import Malformed, odds
from rulesets.engine.notation import DiceError, parse
from sheets.base import workers


class Chart(NamedTuple):
    expression: str
    reading: str
    mean: float
    margin: float
    bars: list[odds.Bar]


def chart(typed: str) -> Chart:
    try:
        return _remembered(parse(typed).text)
    except DiceError as error:
        raise Malformed(str(error), field="expression") from None


@lru_cache(maxsize=256)
def _remembered(text: str) -> Chart:
    return workers.run(_work_out, text)


def _work_out(text: str) -> Chart:
    expression = parse(text)
    chances, margin = odds.distribution(expression), float(odds.margin(expression))
    return Chart(text, expression.reading, odds.mean(chances), margin, odds.bars(chances))
