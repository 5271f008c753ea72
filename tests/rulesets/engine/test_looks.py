from fractions import Fraction

import pytest

from rulesets.engine import looked_number, percent


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (0.001, "<1%"), (Fraction(1, 8), "13%"), (0.999, ">99%"), (1, "100%")],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, text):
    assert percent(chance) == text


@pytest.mark.parametrize(("typed", "number"), [("-3", -3), ("+2", 2), ("-", 7), ("999", 7)])
def test_a_half_typed_or_absurd_number_counts_as_the_default(typed, number):
    assert looked_number({"modifier": typed}, "modifier", 7) == number
