import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import call_command
from PIL import Image
from pypdf import PdfReader

from rulesets.engine.refusals import Malformed
from sheets.adventures.files import Imported, MapFile, picture_for, read_file, write_zip
from sheets.random_tables import services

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
