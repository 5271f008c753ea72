"""Any text is refused in a sentence or can be rolled on, within a cap on time and memory."""

import random
from itertools import product

import pytest

from rulesets.engine.notation.prose import find_dice
from rulesets.engine.odds import distribution
from sheets.random_tables.reader import Unreadable, read_rows
from sheets.random_tables.reader.upgrading import upgrade
from tests.caps import capped
from tests.sheets.random_tables.test_layouts import written

PIECES = [
    *'0126-–.,;|\t"+ #:*_[]()%>`\\x×',
    *("\n", "\n", "\n", "\n\n", "\n1 ", "\n2 ", "\n- ", "00", "11", "66", "9999", " or less", "²"),
    *("d6", "2d6", "d66", "d0", "d10000", "a", "Key", "Weight", "Result", "|--|--|", "&#0;", "٣"),
]


def garbled(rng):
    if rng.random() < 0.4:
        return "".join(rng.choices(PIECES, k=rng.randint(0, 30)))
    text = written(rng)[0]
    for _ in range(rng.randint(1, 4)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(PIECES) + text[at + rng.choice([0, 0, 1, 5]) :]
    return text


def huge(rng):
    unit = "".join(rng.choices(PIECES, k=rng.randint(1, 4)))
    line = rng.choice(["", "{} ", "{}\t", "- "]) + unit * (rng.choice([20, 900, 4900]) // len(unit))
    return "\n".join(line.replace("{}", str(n + 1)) for n in range(99_000 // (len(line) + 4)))


def check(text):
    with capped(cpu_seconds=3):
        upgrade(text)
        try:
            table = read_rows(text)
        except Unreadable as problem:
            assert str(problem).endswith("."), text
            return
        assert sum(row.chance for row in table.rows) == 1, text
        totals = [list(distribution(dice.expression)) for dice in table.throws]
        assert totals == [list(dice.chances) for dice in table.throws], text
        assert all(
            table.at(*roll).text
            for roll in product(*(one[:: 1 + len(one) // 50] for one in totals))
        )
        list(find_dice(table.rows[0].text))


@pytest.mark.parametrize("count", [400, pytest.param(8_000, marks=pytest.mark.soak)])
def test_garbled_tables(count):
    rng = random.Random(count)
    for _ in range(count):
        check(garbled(rng))


@pytest.mark.parametrize("count", [4, pytest.param(60, marks=pytest.mark.soak)])
def test_texts_at_the_limit(count):
    rng = random.Random(count)
    for _ in range(count):
        check(huge(rng))
