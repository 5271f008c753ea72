"""What a roll costs beyond its dice, and how long the slowest odds and refusals take."""

import random
import timeit
from time import process_time

from rulesets.engine.dice import Dice
from rulesets.engine.notation import DiceError, parse
from rulesets.engine.odds import OddsTooCostly, distribution
from tests.dice_tools import random_notation

COUNTS = [1, 2, 3, 4, 6, 10, 20, 40, 100, 300]
SIDES = [2, 4, 6, 8, 10, 20, 100, 300, 1000, 10000]


def time_rolls() -> None:
    draw = Dice(1).draw
    rolled, drawn = (
        min(timeit.repeat(work, timer=process_time, number=5_000, repeat=5)) / 5_000
        for work in (lambda: parse("2d6+3").roll(draw), lambda: draw([6, 6]))
    )
    print(f"2d6+3: {rolled * 1e6:.0f} µs, {rolled / drawn:.1f}x drawing its dice")


def time_odds(runs: int) -> None:
    rng = random.Random(1)
    distribution("4d6kh3")  # imports icepool
    answered: list[tuple[float, str]] = []
    refused: list[tuple[float, str]] = []
    for _ in range(runs):
        text = random_notation(rng, COUNTS, SIDES, depth=1)
        start = process_time()
        try:
            distribution(text)
            answered.append((process_time() - start, text))
        except OddsTooCostly:
            refused.append((process_time() - start, text))
        except DiceError:
            continue
    for name, times in (("answered", answered), ("refused", refused)):
        seconds, text = max(times)
        print(f"odds {name}: {len(times)}, the slowest in {seconds:.2f} s of CPU ({text})")


def main() -> None:
    time_rolls()
    time_odds(runs=1_500)


if __name__ == "__main__":
    main()
