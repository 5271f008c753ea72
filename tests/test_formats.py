"""What a release once wrote must open for ever. Add samples to fixtures/formats; change none."""

import io
import json
import shutil
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import call_command
from django.test import Client
from PIL import Image

from gmtools.accounts.models import PASSWORD_BACKEND
from rulesets.engine.files import read_character
from sheets.archives import imports
from sheets.archives.checking import check
from sheets.characters.models import Portrait
from sheets.core import models
from sheets.decks.formats.files import read_deck
from sheets.decks.models import SavedDeck
from sheets.decks.services import decks
from sheets.handouts.models import Handout
from sheets.prep.models import LibraryFoe
from sheets.prep.services import library
from tests.campaigns import GAMES, RPGS, open_whole, play_on
from tests.cast import Member
from tests.server import Server

FORMATS = Path(__file__).parents[1] / "fixtures/formats"


def samples(kind):
    return pytest.mark.parametrize(
        "path", sorted(FORMATS.glob(f"{kind}-v*")), ids=lambda path: path.name
    )


def facts_for(path):
    """What the site held when the sample was made, and the keys to it."""
    return json.loads((FORMATS / f"site-{path.stem.split('-')[1]}.json").read_bytes())


def holder(token, table):
    member = Member("Holder", table, account=False)
    member.token = token
    return member


def check_the_site(facts):
    assert {key: apps.get_model(key).objects.count() for key in facts["rows"]} == facts["rows"]
    for seat in models.Seat.objects.filter(host=True):
        (browser := Client()).force_login(seat.user, PASSWORD_BACKEND)
        open_whole(seat.table_id, browser)
    for foe in LibraryFoe.objects.all():
        assert library.file_of(foe).character.name == foe.name
    for deck in SavedDeck.objects.all():
        assert decks.load(deck.owner_id, deck.id).deck.cards
    for model in (Portrait, Handout):
        for image in model.objects.exclude(image__isnull=True).values_list("image", flat=True):
            assert Image.open(io.BytesIO(image)).load()
    for game, table in facts["tables"].items():
        host = holder(table["host_token"], table["id"])
        assert [one["name"] for one in host.view()["characters"]] == table["characters"]
        assert host.log() == table["log"]
        assert holder(table["guest_token"], table["id"]).view()["ruleset"] == game
        if game in RPGS:
            for step in ("undo", "undo", "redo", "redo"):
                assert host.api("POST", step).status_code == 200
        assert play_on(table["id"], 20)


def test_every_game_has_its_samples():
    sites = [json.loads(path.read_bytes()) for path in FORMATS.glob("site-v*")]
    assert {game for site in sites for game in site["tables"]} >= {one.id for one in GAMES}
    for kind in ("character", "table"):
        found = {json.loads(path.read_bytes())["ruleset"] for path in FORMATS.glob(f"{kind}-v*")}
        assert found >= set(RPGS)


@samples("character")
def test_a_character(path):
    file = read_character(path.read_bytes())
    assert file.character.name == json.loads(path.read_bytes())["name"]
    assert read_character(file.as_text().encode()).character == file.character


@samples("deck")
def test_a_deck(path):
    titles = [card["title"] for card in json.loads(path.read_bytes())["cards"]]
    assert [card.title for card in read_deck(path.read_bytes()).deck.cards] == titles


@samples("table")
def test_a_table(db, path):
    gm, file = Member("GM"), json.loads(path.read_bytes())
    gm.table = imports.store(gm.user.pk, check(path.read_bytes())).id
    open_whole(gm.table, gm.browser)
    again = gm.api("GET", "export").json()
    for part in (key for key, value in file.items() if isinstance(value, list)):
        assert len(again[part]) == len(file[part]) > 0, part
    assert play_on(gm.table, 10)


@samples("backup")
def test_a_backup(transactional_db, settings, path):
    call_command("restore", path)
    check_the_site(facts := facts_for(path))
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    assert Client().post("/accounts/login/", facts["login"]).status_code == 302


@samples("database")
def test_a_database(transactional_db, settings, tmp_path, path):
    """A process of its own migrates it. A backup then brings it here to be read."""
    site = Server(tmp_path / "site")
    site.data_dir.mkdir()
    shutil.copyfile(path, site.data_dir / "gmtools.sqlite3")
    facts = facts_for(path)
    site.run("token", facts["login"]["username"])
    facts["rows"]["sheets.token"] += 1
    site.run("backup", tmp_path / "backup.zip")
    settings.DATA_DIR = tmp_path
    call_command("restore", tmp_path / "backup.zip")
    check_the_site(facts)
