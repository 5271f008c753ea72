"""A file that cannot be imported is refused in a sentence, and nothing is stored."""

import io
import json
from base64 import b64encode
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from PIL import Image

from rulesets.engine import Refusal
from sheets.archives import limits
from sheets.archives.checking import check
from sheets.characters.models import Portrait
from sheets.core import models
from sheets.prep.models import GmNote
from sheets.prep.services import library

FORMATS = Path(__file__).parents[3] / "fixtures/formats"
SAMPLE = (FORMATS / "table-v1-d20-basic.json").read_bytes()
UNKNOWN_ID = "z" * 16


def with_value(path, value):
    document = json.loads(SAMPLE)
    *way, last = (int(part) if part.isdigit() else part for part in path.split("."))
    reduce(getitem, way, document)[last] = value
    return json.dumps(document).encode()


def refusal_of(content):
    with pytest.raises(Refusal) as refused:
        check(content)
    return str(refused.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (SAMPLE[: len(SAMPLE) // 2], "cut short"),
        (SAMPLE[:-3], "cut short"),
        (b"<!doctype html>", "not valid JSON"),
        (b"[" * 10_000, "not valid JSON"),
        (b"[]", "not a table file"),
        ((FORMATS / "backup-v1.zip").read_bytes(), "gmtools restore"),
        ((FORMATS / "deck-v1.json").read_bytes(), "deck file"),
        ((FORMATS / "character-v1-card-rpg.json").read_bytes(), "character file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_table_file_is_named(content, cause):
    assert cause in refusal_of(content)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("version", 99, "newer gmtools"),
        ("game.rules_version", 99, "newer gmtools"),
        ("characters.0.document.version", 2, "newer gmtools"),
        ("ruleset", "chess", "chess"),
        ("ruleset", "bullet-poker", "has no GM"),
        ("seats.0.role", "player", "exactly one GM"),
        ("seats.1.tv", True, "must be an onlooker"),
        ("characters.0.document.data.level", -4, "characters.0.document"),
        ("characters.0.document.id", "../x", "is not an id"),
        ("characters.0.portrait", "no picture!", "characters.0.portrait: The picture is not"),
        ("handouts.0.picture", "AAAA", "handouts.0: This is not a picture"),
        ("handouts.0.shown_to", [UNKNOWN_ID], "no seat"),
        ("game.fight.order", [UNKNOWN_ID], "game.fight"),
        ("log.0.seat", UNKNOWN_ID, "log.0: There is no seat"),
        ("log.0.facts", [{"kind": "rumour"}], "log.0.facts"),
        ("log.0.time", "0001-01-01T00:00:00+14:00", "1970"),
        ("nights.0.first", UNKNOWN_ID, "not in the log"),
        ("nights.0.number", 0, "nights.0.number"),
        ("nights.1.number", 1, "two nights"),
        ("nights.0.last", None, "only the last night"),
        ("gm_notes.0.text", "x" * 50_001, "50,000 characters"),
        ("library.0.ruleset", "card-rpg", "library.0"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named_with_its_place(path, value, cause):
    assert cause in refusal_of(with_value(path, value))


def test_an_oversized_file_is_refused_before_it_is_parsed():
    assert "250 MB" in refusal_of(b"x" * (limits.MAX_FILE_BYTES + 1))
    assert "6,000,000 values" in refusal_of(b"[" + b"0," * limits.MAX_VALUES)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_reads_the_same(encoding):
    text = json.dumps(json.loads(SAMPLE), indent=4, ensure_ascii=False, sort_keys=True)
    notes = check(text.replace("\n", "\r\n").encode(encoding)).others
    assert "Zoë’s" in next(one.text for one in notes if isinstance(one, GmNote))


@pytest.mark.parametrize(("side", "extras"), [(900, {}), (9, {"xmp": b"where I live"})])
def test_a_picture_gets_the_treatment_of_an_upload(side, extras):
    Image.new("RGB", (side, side)).save(file := io.BytesIO(), "WEBP", **extras)
    rows = check(with_value("characters.0.portrait", b64encode(file.getvalue()).decode())).others
    stored = next(one.image for one in rows if isinstance(one, Portrait))
    assert Image.open(io.BytesIO(stored)).width == min(side, 640)
    assert b"where I live" not in stored


def test_the_api_stores_nothing_of_a_refused_file(cast, monkeypatch):
    def status_of(content):
        reply = cast.outsider.api("POST", "/tables/import", content)
        assert reply.json()["detail"]
        assert models.Table.objects.count() == 1
        return reply.status_code

    assert status_of(SAMPLE[:-9]) == 422
    monkeypatch.setattr(library, "MAX_FOES", 0)  # the last thing to be stored
    assert status_of(SAMPLE) == 409
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    assert status_of(SAMPLE) == 413
