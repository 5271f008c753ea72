"""Damaged files give a deck or a DeckError, and nothing else."""

import json
import random
from pathlib import Path

import pytest

from sheets.decks.formats.files import read_deck, write_deck
from sheets.decks.formats.limits import DeckError
from tests.caps import capped

SAMPLE = Path(__file__).parents[3] / "fixtures/formats/deck-v1.json"
DECK = read_deck(SAMPLE.read_bytes()).deck
FOREIGN = [{"title": "A", "count": 1, "color": "red", "contents": ["boxes | 2", "text | <b>b</b>"]}]
SCRAPS = [b'"', b",", b";", b"\n", b"\r", b"\0", b"\xff", b"\xe9", b"{", b"[", b"|", b"\\ud800"]
ODD = [None, True, -1, 1.5, 1e999, 10**40, "", "\ud800", "rgb(1e999 0 0)", [], [[]], {}, [{}]]


def damaged(content, rng):
    content = bytearray(content)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(content))
        content[at : at + rng.choice([0, 1, 1, 20])] = rng.choice([*SCRAPS, rng.randbytes(1)])
    return bytes(content)


def with_odd_value(value, rng):
    if not value or not isinstance(value, list | dict) or rng.random() < 0.1:
        return rng.choice(ODD)
    value = value.copy()
    key = rng.choice([*value, "cards"] if isinstance(value, dict) else range(len(value)))
    value[key] = with_odd_value(value.get(key) if isinstance(value, dict) else value[key], rng)
    return value


@capped()
def outcome(content):
    try:
        deck = read_deck(content).deck
    except DeckError as error:
        assert str(error).endswith(".")
        return "refused"
    assert read_deck(write_deck(deck, "json")).deck == deck
    return "read"


@pytest.mark.parametrize("rounds", [200, pytest.param(1_200, marks=pytest.mark.soak)])
@pytest.mark.parametrize("file_format", ["csv", "tsv", "json", "xlsx"])
def test_damaged_bytes(file_format, rounds):
    rng, content = random.Random(1), write_deck(DECK, file_format)
    assert "refused" in {outcome(damaged(content, rng)) for _ in range(rounds)}


@pytest.mark.parametrize("document", [json.loads(SAMPLE.read_bytes()), FOREIGN])
def test_values_of_the_wrong_type(document):
    rng = random.Random(2)
    outcomes = {outcome(json.dumps(with_odd_value(document, rng)).encode()) for _ in range(1500)}
    assert outcomes == {"read", "refused"}
