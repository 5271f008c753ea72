from fractions import Fraction

import pytest

from rulesets.engine import percent
from rulesets.engine.odds import bars, distribution


def test_a_small_roll_has_a_bar_for_each_total():
    drawn = [(bar.label, bar.chance, bar.at_least) for bar in bars(distribution("d4-2"))]
    assert drawn == [("−1", 0.25, 1), ("0", 0.25, 0.75), ("1", 0.25, 0.5), ("2", 0.25, 0.25)]


@pytest.mark.parametrize("text", ["100d6", "d10000", "3d6!", "d20*d20", "20d6*10", "50d100kh", "5"])
def test_bars_cover_every_total_once_and_fit(text):
    chances = distribution(text)
    drawn = bars(chances, most=20)
    assert len(drawn) <= 20
    assert [n for bar in drawn for n in chances if bar.low <= n <= bar.high] == list(chances)
    assert sum(bar.chance for bar in drawn) == pytest.approx(1)


def test_a_percentile_die_is_drawn_in_round_ranges():
    assert [bar.label for bar in bars(distribution("d%"))][:2] == ["1 to 5", "6 to 10"]


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (1, "100%"),
        (Fraction(1, 10), "10%"),
        (Fraction(1, 6), "16.67%"),
        (Fraction(1, 10**400), "<0.01%"),
        (1 - Fraction(1, 10**400), ">99.99%"),
    ],
)
def test_a_percentage_never_rounds_to_impossible_or_certain(chance, text):
    assert percent(chance, places=2) == text
