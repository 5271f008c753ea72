"""The preview, real dice, and tables that an upgrade has marked."""

import json
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from sheets.archives.parsing import parse
from sheets.random_tables.models import RandomTable
from sheets.random_tables.reader.upgrading import NEEDS_CORRECTING, ODDS_CHANGED

ROOT = Path(__file__).parents[3]
REACTION = "2d6\n6- Miss\n7-9 **Partial** <b>\n10+ 1d4 friends"
SHORT = "d20\n1-10 Rain\n11-19 Sun"


def prepare(cast, path, **form):
    url = f"/tables/{cast.gm.table}/prepare/{path}"
    reply = cast.gm.browser.post(url, form) if form else cast.gm.browser.get(url)
    assert reply.status_code == 200
    return reply.content.decode()


def test_the_form_shows_the_dice_and_the_odds_as_read(cast):
    shown = prepare(cast, "random-table-preview/", text=REACTION)
    assert all(part in shown for part in (">2d6<", "2–6", "41.67%", "16.67%"))
    assert "<strong>Partial</strong> &lt;b&gt;" in shown
    assert "No row has 20" in prepare(cast, "random-table-preview/", text=SHORT)
    assert not RandomTable.objects.exists()


def test_a_gm_with_real_dice_is_asked_for_the_table_and_then_for_the_row(cast):
    made = cast.gm.call("POST", "random-tables", {"name": "Mood", "text": REACTION})
    cast.gm.call("PATCH", f"seats/{cast.gm.seat}", {"real_dice": True})
    path, logged = f"random-tables/{made['id']}/roll/", cast.player.log()
    assert prepare(cast, path, go="").count('name="dice"') == 2
    second = prepare(cast, path, dice=[6, 5])
    assert "1d4 friends" in second and second.count('name="dice"') == 1
    assert prepare(cast, path, earlier=[6, 5], cancel="yes") == ""
    assert cast.player.log() == logged
    assert "<b>11</b>" in prepare(cast, path, earlier=[6, 5], dice="", app="yes")
    assert "<b>3</b>" in prepare(cast, path, earlier=[6, 5], dice=3)
    assert cast.player.log() == [*logged, "Mood: 1d4 friends", "Mood: 1d4 friends"]


@pytest.fixture
def migrated(cast):
    """Stores a text as the first reader's, and migrates it."""
    (path,) = (ROOT / "sheets/migrations").glob("*_random_tables_read_again.py")

    def store(text):
        made = cast.gm.call("POST", "random-tables", {"name": "Old", "text": "A\nB"})
        RandomTable.objects.update(text=text)
        migration = import_module(f"sheets.migrations.{path.stem}")
        migration.read_again(apps, SimpleNamespace(connection=connection))
        return f"random-tables/{made['id']}"

    return store


def test_a_table_that_is_now_refused_opens_marked_and_whole(cast, migrated):
    path = migrated(SHORT)
    told = cast.gm.call("GET", path)
    assert (told["text"], told["notice"], told["rows"]) == (SHORT, NEEDS_CORRECTING, [])
    assert "Check this table" in prepare(cast, "")
    card = prepare(cast, f"{path}/card/")
    assert "No row has 20" in card and SHORT in card
    assert "Correct Old under Prepare" in cast.gm.api("POST", f"{path}/roll").json()["detail"]


def test_only_the_gm_is_told_of_changed_odds_and_only_until_it_is_saved(cast, migrated):
    path = migrated(REACTION)
    cast.gm.call("POST", f"{path}/roll")
    assert ODDS_CHANGED in cast.gm.log() and ODDS_CHANGED not in cast.player.log()
    assert cast.gm.call("PUT", path, {"name": "Old", "text": REACTION})["notice"] == ""
    assert "Check this table" not in prepare(cast, "")


def test_a_version_1_file_has_its_tables_read_again():
    file = json.loads((ROOT / "fixtures/formats/table-v1-d20-basic.json").read_text("utf-8"))
    texts = ["Rain\nSun", "3 rats\n50 bats", REACTION, SHORT]
    file["random_tables"] = [file["random_tables"][0] | {"text": text} for text in texts]
    assert [(one.text, one.notice) for one in parse(json.dumps(file).encode()).random_tables] == [
        ("Rain\nSun", ""),
        ("- 3 rats\n- 50 bats", ""),
        (REACTION, ODDS_CHANGED),
        (SHORT, NEEDS_CORRECTING),
    ]
