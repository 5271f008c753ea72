"""A distribution made ready to draw, in a terminal or on a page."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import fsum, gcd

RARE = 0.0005  # a long tail below this chance becomes one bar


@dataclass(frozen=True, slots=True)
class Bar:
    low: int
    high: int
    chance: float
    at_least: float  # the chance of `low` or more

    @property
    def label(self) -> str:
        text = str(self.low) if self.low == self.high else f"{self.low} to {self.high}"
        return text.replace("-", "−")


def mean(chances: Mapping[int, Fraction]) -> float:
    return fsum(total * float(chance) for total, chance in chances.items())


def bars(chances: Mapping[int, Fraction], most: int = 40) -> list[Bar]:
    """At most `most` bars: one for each total if they fit, or else for equal ranges of totals."""
    totals = list(chances)
    shares = [max(float(chance), 5e-324) for chance in chances.values()]
    above = list(accumulate(reversed(shares)))[::-1]
    starts = list(range(len(totals)))
    if len(totals) > most:
        first = sum(below < RARE for below in accumulate(shares))
        last = sum(chance >= RARE for chance in above) - 1
        starts = _range_starts(totals, first, last, max(most - 2, 1))
    return [
        Bar(
            totals[start],
            totals[stop - 1],
            _short_of_certain(fsum(shares[start:stop]), certain=len(starts) == 1),
            _short_of_certain(above[start], certain=start == 0),
        )
        for start, stop in zip(starts, [*starts[1:], len(totals)], strict=True)
    ]


def _short_of_certain(chance: float, certain: bool) -> float:
    return 1.0 if certain else min(chance, 1 - 2**-53)


def _range_starts(totals: list[int], first: int, last: int, ranges: int) -> list[int]:
    # Ranges are whole strides wide, or those of 10d6*10 would hold uneven numbers of totals.
    stride = gcd(*(total - totals[0] for total in totals))
    width = stride * _round_up((totals[last] - totals[first]) // stride // ranges + 1)
    start_of: dict[int, int] = {}
    for place in range(first, last + 1):
        start_of.setdefault((totals[place] - totals[first]) // width, place)
    return sorted({0, *start_of.values(), last + 1} - {len(totals)})


def _round_up(width: int) -> int:
    """To 1, 2, 5, 10, 20, 50 and so on."""
    unit: int = 10 ** (len(str(width)) - 1)
    return next(step * unit for step in (1, 2, 5, 10) if step * unit >= width)
