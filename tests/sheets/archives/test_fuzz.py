"""A damaged table file is refused, or gives a table whose pages open and whose game goes on."""

import json
import random
import re
from pathlib import Path

import pytest
from django.db import transaction

from rulesets.engine import Refusal
from sheets.archives import imports
from sheets.archives.checking import check
from tests.campaigns import RPGS, open_whole, play_on
from tests.caps import capped
from tests.cast import Member

FORMATS = Path(__file__).parents[3] / "fixtures/formats"
SCRAPS = [b'"', b",", b"\0", b"\xff", b"{", b"[", b"]", b"9", b"-", b"\\ud800", b"\\u0000", b""]
ODD = [None, True, -1, 0, 1.5, 10**9, 10**40, "", "a\0", "x" * 300, "z" * 16, [], [[]], {}, [{}]]


def with_damaged_bytes(content, rng):
    at = rng.randrange(len(content))
    return content[:at] + rng.choice(SCRAPS) + content[at + rng.choice([0, 1, 1, 40]) :]


def places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def with_an_odd_value(content, rng):
    """Each part is as likely as another, or the log would get nearly all the damage."""
    document = json.loads(content)
    part = rng.choice([*document, "game", "game", "characters"])
    holder, key = rng.choice([(document, part), *places(document[part])])
    ids = re.findall(r'"([a-z0-9]{16})"', content.decode())
    if rng.random() < 0.15:
        del holder[key]
    elif isinstance(holder, list) and rng.random() < 0.3:
        holder.append(holder[key])
    else:
        holder[key] = rng.choice(ids if holder[key] in ids and rng.random() < 0.7 else ODD)
    return json.dumps(document).encode()


@capped(cpu_seconds=20)
def outcome(content, gm):
    try:
        checked = check(content)
    except Refusal as refusal:
        assert 10 < len(str(refusal)) < 500
        return "refused"
    with transaction.atomic():
        table = imports.store(gm.user.pk, checked)
        open_whole(table.id, gm.browser)
        play_on(table.id, 4)
        transaction.set_rollback(True)
    return "imported"


@pytest.mark.parametrize("rounds", [8, pytest.param(100, marks=pytest.mark.soak)])
@pytest.mark.parametrize("game", RPGS)
def test_damaged_files(db, game, rounds):
    rng, gm = random.Random(game), Member("GM")
    content = (FORMATS / f"table-v1-{game}.json").read_bytes()
    damages = rng.choices([with_damaged_bytes, with_an_odd_value], [1, 5], k=rounds)
    assert "refused" in {outcome(damage(content, rng), gm) for damage in damages}
