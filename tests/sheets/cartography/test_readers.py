import copy
import io
import json
import random
import time

import pytest
from pypdf import PdfReader

from rulesets.engine import Refusal
from sheets.adventures.as_json import as_json
from sheets.adventures.files import read_file
from sheets.adventures.rendering import read
from sheets.cartography import charts
from sheets.cartography.pages import pages_of
from sheets.cartography.plan import Plan
from sheets.pdf.document import Document
from sheets.pdf.pages.outlines import Rect
from tests.maps import as_file, donjon, stripes, universal, watabou


def opened(data):
    imported = read_file("map.json", as_file(data))
    (chart,) = charts.unpacked(imported.maps)
    adventure = read(imported.text)
    return adventure, {one["key"]: one for one in as_json(adventure)["places"]}, chart


def ways(place):
    return {(one["to"], one["secret"]) for one in place["exits"]}


def test_watabous_rooms_keep_their_notes_and_are_joined_through_corridors():
    adventure, places, chart = opened(watabou())
    assert adventure.title == "Salt Vault" and list(places) == ["1", "2", "3"]
    assert "A dry well." in places["2"]["text"]
    assert ways(places["1"]) == {(None, False), ("2", False), ("3", True)}
    assert ways(places["2"]) == {("1", False)}
    assert Plan(chart.level).spaces["2"].area == pytest.approx(19.6, abs=0.1)


@pytest.mark.parametrize("bleed", [0, 4])
def test_donjons_doors_foes_and_tables_are_read_whatever_its_padding(bleed):
    adventure, places, chart = opened(donjon(bleed))
    assert ways(places["1"]) == {("2", False)}
    assert ways(places["2"]) == {("1", False), ("3", True)}
    found = [(one["kind"], one["text"]) for one in places["1"]["buttons"]]
    assert {("foes", "1 Orc Chief and 3 Orc"), ("loot", "14 sp")} <= set(found)
    assert ("check", "DC 12 save or 1d6 damage") in found
    assert [len(table.rows) for table in adventure.tables.values()] == [2]
    assert [(note.x, note.y) for note in chart.level.notes] == [(6.5, 1.5)]


def test_the_order_of_a_files_fields_changes_nothing():
    text = json.dumps(donjon())
    turned = json.loads(text, object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    adventure, _places, chart = opened(turned)
    assert "1. [2 Goblin]" in adventure.text
    assert (adventure.text, chart) == (opened(donjon())[0].text, opened(donjon())[2])


def test_the_walls_within_a_cropped_picture_enclose_its_places():
    _adventure, places, chart = opened(universal())
    spaces = Plan(chart.level).spaces
    assert [one.bounds for one in spaces.values()] == [(0, 0, 200, 200), (200, 0, 400, 200)]
    assert ways(places["1"]) == {("2", False)}


def test_a_files_words_stay_words():
    data = watabou()
    data["notes"][0]["text"] = "\n## 9. Forged\n![x](y) <b>"
    assert list(opened(data)[1]) == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.json", lambda: as_file({"rects": []}), "no rooms"),
        ("a.json", lambda: as_file({"rects": [{"x": 0, "y": 0, "w": 2}]}), "“rects.0.h” is miss"),
        ("a.json", lambda: as_file(watabou())[:-9], "cut short"),
        ("a.dd2vtt", lambda: as_file(universal() | {"image": "maps/a.png"}), "names its picture"),
        ("a.png", lambda: stripes()[:200], "cut short"),
        ("a.png", lambda: b"words", "not a picture"),
        ("a.png", lambda: stripes() + bytes(30_000_000), "30 MB"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(name, content, words):
    with pytest.raises(Refusal, match=words):
        charts.unpacked(read_file(name, content()).maps)


def test_the_players_page_has_no_key_and_no_secret_door():
    with Document((595, 842)) as document:
        for _title, draw, _for_players in pages_of([opened(watabou())[2], opened(universal())[2]]):
            draw(document, Rect(0, 0, 595, 842))
            document.end_page()
        pages = PdfReader(io.BytesIO(document.finish().pdf)).pages
    drawn, pictured, *for_players = (page.extract_text() for page in pages)
    assert set("123") <= set(drawn) and set("12") <= set(pictured)
    assert "Secret door" in drawn and "Barred" in drawn and "Portcullis" not in drawn
    assert for_players == ["", ""]


ODD = [None, True, -1, 0, 3, 249, 10**5, 10**30, 0.5, 1e308, "", "x", "\x00\ud800", [], {}, [[]]]


def spoil(data, chance):
    while True:
        key = chance.choice(list(data) if isinstance(data, dict) else range(len(data)))
        if isinstance(data[key], dict | list) and data[key] and chance.random() < 0.85:
            data = data[key]
        elif chance.random() < 0.2:
            del data[key]
            return
        else:
            data[key] = copy.deepcopy(chance.choice(ODD))
            return


@pytest.mark.parametrize("rounds", [40, pytest.param(700, marks=pytest.mark.soak)])
@pytest.mark.parametrize("make", [watabou, donjon, universal])
def test_a_spoilt_file_is_read_or_refused(make, rounds):
    chance, deadline, outcomes = random.Random(rounds), time.monotonic() + 40, set()
    for _round in range(rounds):
        data = make()
        for _fault in range(chance.randint(1, 3)):
            spoil(data, chance)
        try:
            outcomes.add(bool(opened(data)))
        except Refusal:
            outcomes.add(False)
        if time.monotonic() > deadline:
            break
    assert outcomes == {True, False}
