import io
import json
import random
from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import call_command
from PIL import Image
from pypdf import PdfReader

from rulesets.engine.bestiary import read_bestiary
from rulesets.engine.refusals import Malformed
from rulesets.engine.registry import get_ruleset
from sheets.adventures.files import Imported, MapFile, picture_for, read_file, write_zip
from sheets.adventures.rendering import read
from sheets.paper.encounter import foe_in_words
from sheets.random_tables import services
from tests.stat_blocks import GHOUL

CRYPT = "# Crypt\n## 1. Stair\n![Steps](../a.png)\n\n2 ogres.\n## 2. Pit\n### Ogre\n"
CRYPT += "AC 5 [14], HD 4+1 (19hp), Att 1 × club (1d10), THAC0 15 [+4], ML 10\n"


def png():
    Image.new("RGB", (40, 30), "red").save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def test_our_zip_comes_back_whole_with_safe_names():
    packed = write_zip(Imported(CRYPT, {"../a.png": png()}, [MapFile("one.json", b"{}")]))
    back = read_file("crypt.zip", packed)
    assert back.text == CRYPT.replace("../a.png", "pictures/1-a.png")
    assert picture_for("pictures/1-a.png", back.pictures) == png()
    assert list(back.maps) == [("one.json", b"{}")]


def test_a_broken_or_swollen_file_names_its_fault():
    with ZipFile(swollen := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("adventure.md", " " * 3_000_000)
    faults = {swollen.getvalue(): "1 MB", b"PK\x03\x04": "damaged", b'{"a': "line 1", b"": "empty"}
    for content, cause in faults.items():
        with pytest.raises(Malformed, match=cause):
            read_file("file", content)


def test_a_foundry_table_goes_by_its_ranges():
    results = [{"range": [1, 3], "text": "[[/r 1d4]] @UUID[a.b]{rats} &amp; dust"}]
    results += [{"range": [4, 4], "name": "Wind", "description": "<p>Cold</p>"}]
    text = json.dumps({"name": "Noises", "formula": "1d5", "results": results})
    table = services.read(text)
    assert (table.dice, [row.text for row in table.rows]) == (
        "d4",
        ["1d4 rats & dust", "Wind: Cold"],
    )
    assert "1d5" in read_file("noises.json", text.encode()).warnings[0]


def test_the_booklet_has_contents_a_picture_and_a_foes_numbers_beside_its_room(tmp_path):
    (source := tmp_path / "a.zip").write_bytes(write_zip(Imported(CRYPT, {"../a.png": png()})))
    call_command("adventure", str(source), "--ruleset", "d20-basic", "-o", str(tmp_path / "a.pdf"))
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    _before, contents, room = page.extract_text().split("1. Stair")
    assert "2. Pit" in contents
    assert "Defense" in room.partition("2. Pit")[0]
    assert len(page.images) == 1


@pytest.mark.parametrize("game", ["d20-basic", "d20-adventure", "super-clash-mini", "card-rpg"])
def test_a_foes_box_tells_of_each_attack_once(game):
    [ghoul] = read_bestiary(get_ruleset(game), GHOUL)
    assert str(foe_in_words(ghoul.file)).count("Claw") == 1


ROUNDS = [60, pytest.param(8000, marks=pytest.mark.soak)]


@pytest.mark.parametrize("rounds", ROUNDS)
def test_a_mangled_zip_is_read_or_refused(rounds):
    chance = random.Random(rounds)
    whole = write_zip(Imported(CRYPT, {"a.png": png()}, [MapFile("one.json", b"{}")]))
    for _round in range(rounds):
        content = bytearray(whole)
        for _cut in range(chance.randrange(1, 4)):
            at, length = chance.randrange(len(content)), chance.choice([1, 1, 1, 2, 4])
            some = [chance.randbytes(length), b"\xff" * length, bytes(length), b""]
            content[at : at + length] = chance.choice(some)
        with suppress(Malformed):
            assert "Stair" in read_file("crypt.zip", bytes(content)).text


@pytest.mark.parametrize("rounds", ROUNDS)
def test_a_mangled_foundry_table_can_be_rolled_or_is_refused(rounds):
    chance = random.Random(rounds)
    odd = [
        None,
        True,
        -1,
        0,
        3,
        9999,
        10**30,
        1.5,
        [],
        {},
        [1],
        [2, 1],
        [0, 9],
        ["1", "2"],
        [3, 900],
    ]
    odd += ["", "d0", "2d6", "1d4*10", "d66", "999d999", "|", "\\", "[[", "[[/r ]]", "[[/save]]{}"]
    odd += ["@UUID[]", "<p", "&#0;", "\ud800", "\n## 1. A", "RollTable", "---", "5", "x" * 3000]
    for _round in range(rounds):
        results = [{"range": [n, n], "text": "[[1d4]] rats", "name": "Den"} for n in range(1, 5)]
        table = {"name": "Noises", "formula": "1d4", "description": "Roll.", "results": results}
        for _cut in range(chance.randrange(1, 4)):
            holder = chance.choice([table, *results])
            holder[chance.choice([*holder, "documentUuid"])] = chance.choice(odd)
        try:
            imported = read_file("noises.json", json.dumps(table).encode())
        except Malformed:
            continue
        [(_name, rows)] = imported.tables
        assert services.read(rows).rows and read(imported.text).title
