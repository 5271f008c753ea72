import pytest

from rulesets.engine.notation.prose import find_dice
from rulesets.engine.odds import distribution


@pytest.mark.parametrize(
    ("prose", "words", "low", "high"),
    [
        ("1d4+1 × 10 raiders", "1d4+1 × 10", 20, 50),
        ("(1d4+1) × 10 raiders", "(1d4+1) × 10", 20, 50),
        ("10 × (1d4+1) raiders", "10 × (1d4+1)", 20, 50),
        ("1d10 X 10 feet", "1d10 X 10", 10, 100),
        ("5d10x10 years", "5d10x10", 50, 500),
        ("1d4–1 keys", "1d4–1", 0, 3),
        ("4d6 × 1 000 coins", "4d6 × 1 000", 4000, 24_000),
        ("2d10 × 1,500 gp", "2d10 × 1,500", 3000, 30_000),
        ("takes 2d6+1d4+2.", "2d6+1d4+2", 5, 18),
        ("3d6×10gp", "3d6×10", 30, 180),
        ("2d6gp", "2d6", 2, 12),
        ("2W6 Silber", "2W6", 2, 12),
        ("1к20 монет", "1к20", 1, 20),
        ("100 + 1d10 × 10 feet", "100 + 1d10 × 10", 110, 200),
        ("1d6×10+1d4×5", "1d6×10+1d4×5", 15, 80),
        ("7 (2d6) fire damage", "2d6", 2, 12),
        ("1d4+1 500 gp gems", "1d4+1", 2, 5),
        ("1d6 - 2nd floor", "1d6", 1, 6),
    ],
)
def test_the_whole_expression_is_found(prose, words, low, high):
    (found,) = find_dice(prose)
    totals = list(distribution(found.expression))
    assert (prose[found.start : found.end], totals[0], totals[-1]) == (words, low, high)


@pytest.mark.parametrize("prose", ["d0", "R2D2", "a D4rk night", "room T6", "W3 and 3 wolves"])
def test_other_words_are_left_alone(prose):
    assert list(find_dice(prose)) == []
