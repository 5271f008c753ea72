"""Backing up and restoring in this process, so on whichever database the tests use."""

import json
import random
import shutil
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from gmtools.accounts import invitations
from gmtools.accounts.models import User
from gmtools.backups import contents, reading
from rulesets.engine import Malformed
from tests.campaigns import Campaign
from tests.caps import capped
from tests.cast import Cast

FORMATS = Path(__file__).parents[3] / "fixtures/formats"
SAMPLE = FORMATS / "backup-v1.zip"


@pytest.fixture(autouse=True)
def data_dir(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "site"
    return settings.DATA_DIR


def everything():
    return {
        model._meta.label_lower: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in contents.LEFT_OUT
    }


def rewritten(folder, name, change, prefix=""):
    """The sample with one member changed; a change to None leaves it out."""
    with ZipFile(SAMPLE) as old, ZipFile(folder / "changed.zip", "w", ZIP_DEFLATED) as new:
        for member in old.namelist():
            content = change(old.read(member)) if name in member else old.read(member)
            if content is not None:
                new.writestr(prefix + member, content)
    return folder / "changed.zip"


def edited(**changes):
    def change(content):
        manifest = json.loads(content)
        return json.dumps(manifest | {key: new(manifest[key]) for key, new in changes.items()})

    return change


def test_a_backup_holds_every_table_and_column_of_the_database(db):
    with connection.cursor() as cursor:
        describe = connection.introspection.get_table_description
        stored = {
            table: {column.name for column in describe(cursor, table)}
            for table in connection.introspection.table_names()
            if table != "django_migrations" and not table.startswith("axes_")
        }
    assert stored == {
        model._meta.db_table: set(contents.columns_of(model))
        for model in contents.saved_models().values()
    }


def test_no_model_has_changed_without_a_migration(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_replacing_brings_back_every_value_and_keeps_what_was_there(transactional_db, data_dir):
    campaign = Campaign()
    campaign.add_the_rest()
    invitations.new_path(campaign.gm.user)
    campaign.gm.call("POST", f"seats/{campaign.guest.seat}/token")  # fills a locker
    campaign.anonymous.call("POST", f"/join/{campaign.code}/claims/{campaign.guest.seat}")
    closed = Cast(prefix="Other")
    closed.player.add("Brakka")
    closed.gm.call("DELETE", "")
    before = everything()
    empty = {label for label, rows in before.items() if not rows}
    assert all("group" in label or "permission" in label for label in empty), "fill it in Campaign"
    call_command("backup", backup := data_dir.with_name("backup.zip"))
    campaign.gm.add("Latecomer")
    later = everything()

    with pytest.raises(CommandError, match="holds data already"):
        call_command("restore", backup)
    assert everything() == later
    call_command("restore", backup, replace=True)
    assert everything() == before
    campaign.gm.add("Newcomer")  # the counters of ids have moved on too
    assert User.objects.create_user("new").pk > campaign.outsider.user.pk

    [kept] = (data_dir / "backups").iterdir()
    call_command("restore", kept, replace=True)
    assert everything() == later


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("manifest", lambda _: None, "no manifest.json"),
        ("manifest", lambda _: b"{}", "not a backup"),
        ("manifest", lambda _: b" " * 2_000_000, "over the limit of 1 MB"),
        ("manifest", edited(version=lambda _: 2), "newer gmtools"),
        ("manifest", edited(migrations=lambda old: [*old, ["sheets", "9999"]]), "newer gmtools"),
        ("manifest", edited(created=lambda _: "soon"), "damaged: in manifest.json, created"),
        ("sheets.entry", lambda _: None, "sheets.entry.jsonl is missing"),
        ("sheets.entry", lambda rows: rows.partition(b"\n")[2], "rows and should have"),
        ("sheets.entry", lambda _: b" " * 100_000_001, "over the limit of 100 MB"),
    ],
)
def test_a_bad_backup_is_refused_before_the_database_is_opened(data_dir, name, change, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("restore", rewritten(data_dir.parent, name, change))
    assert not data_dir.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (SAMPLE.read_bytes()[:-100], "cut short"),
        (b"Dear diary", "not a backup"),
        ((FORMATS / "database-v1.sqlite3").read_bytes(), "a database, not a backup"),
        ((FORMATS / "table-v1-card-rpg.json").read_bytes(), "Import a table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_named(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(CommandError, match=cause):
        call_command("restore", tmp_path / "file")


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("sheets.token", lambda rows: b"[1]\n" * rows.count(b"\n"), "row 1 of sheets.token"),
        ("sheets.seat", lambda rows: rows.replace(b"false", b'"x"', 1), "cannot be stored"),
        ("sheets.table", lambda rows: b'["' + b"z" * 16 + rows[18:], "one that is missing"),
    ],
)
def test_a_fault_found_halfway_changes_nothing(transactional_db, tmp_path, name, change, cause):
    User.objects.create_user("resident")
    before = everything()
    with pytest.raises(CommandError, match=cause):
        call_command("restore", rewritten(tmp_path, name, change), replace=True)
    assert everything() == before


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's disk may be elsewhere.")
def test_a_backup_that_would_fill_the_disk_is_refused(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(CommandError, match="It needs"):
        call_command("restore", SAMPLE)


def rows_in(path):
    with reading.opened(path) as backup:
        backup.verify()
        return {label: list(backup.rows(label)) for label in backup.manifest.rows}


def test_a_backup_that_was_unpacked_and_zipped_again_reads_the_same(tmp_path):
    again = rewritten(tmp_path, "", lambda text: text.replace(b"\n", b"\r\n"), prefix="folder/")
    assert rows_in(again) == rows_in(SAMPLE)


@pytest.mark.parametrize("rounds", [30, pytest.param(1000, marks=pytest.mark.soak)])
def test_a_damaged_byte_is_noticed_or_harmless(tmp_path, rounds):
    rng, whole, path = random.Random(1), rows_in(SAMPLE), tmp_path / "damaged.zip"
    for _ in range(rounds):
        content = bytearray(SAMPLE.read_bytes())
        content[-rng.randrange(rng.choice([2000, len(content)]))] ^= 1 << rng.randrange(8)
        path.write_bytes(content)
        with capped(), suppress(Malformed):
            assert rows_in(path) == whole
