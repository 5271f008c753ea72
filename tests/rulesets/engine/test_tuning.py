import random
from itertools import product

from rulesets.engine.tuning import Tuning, in_proportion


def tuned(counts, threats, strength=10):
    """The party's chance falls evenly from 100% at no threat to 0% at its strength."""

    def chance(mix):
        return max(0, 1 - sum(n * one for n, one in zip(mix, threats, strict=True)) / strength)

    order = sorted(range(len(counts)), key=lambda at: -threats[at])
    tuning = Tuning(counts, order, chance)
    tuning.search()
    return tuning


def test_tuning_keeps_an_encounters_proportions():
    assert [in_proportion([1, 4], total) for total in (2, 5, 10)] == [(1, 1), (1, 4), (2, 8)]


def test_the_leader_stays_where_they_can_and_goes_where_they_must():
    tuning = tuned([6, 1], [0.5, 3])
    assert tuning.even == (4, 1)
    assert tuning.safe == (2, 0)


def test_an_even_mix_is_found_between_two_steps_in_proportion():
    assert tuned([4, 1, 2], [0.4, 3.4, 3.3]).even[1:] == (1, 0)


def test_an_even_mix_is_found_whenever_there_is_one():
    chance = random.Random(1)
    for _ in range(150):
        counts = [chance.randint(1, 6) for _ in range(3)]
        tuning = tuned(counts, [chance.uniform(0.7, 9) for _ in counts])
        even = [mix for mix in product(range(10), repeat=3) if 0.35 <= tuning.chance(mix) < 0.65]
        assert tuning.even in (even or [None])
        if any(mix[tuning.order[0]] for mix in even):
            assert tuning.even[tuning.order[0]]
