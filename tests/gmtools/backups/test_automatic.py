import shutil
import signal
import time
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.utils import timezone

from gmtools import data_folder
from gmtools.backups import automatic, reading
from gmtools.backups.whole_files import whole_or_not_at_all
from gmtools.housekeeping import Housekeeper
from sheets.core.models import Table
from tests.postgres import on_both_databases
from tests.server import Server


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def made(folder, **ago):
    (path := folder / (timezone.now() - timedelta(**ago)).strftime(automatic.NAME)).touch()
    return path


def test_a_year_of_hourly_backups_thins_to_hours_days_weeks_and_months():
    kept, hour = set(), datetime(2026, 1, 1, tzinfo=UTC)
    while hour < datetime(2026, 12, 17, tzinfo=UTC):  # a Thursday
        kept, hour = automatic.worth_keeping({*kept, hour}), hour + timedelta(hours=1)
    months = ["07-31", "08-31", "09-30", "10-31", "11-30"]
    sundays = ["11-29", "12-06"]
    days = [f"12-{day}" for day in range(10, 16)]
    hours = [f"12-16 {hour}" for hour in range(20, 24)]
    expected = {f"{day} 23" for day in months + sundays + days} | set(hours)
    assert {f"{one:%m-%d %H}" for one in kept} == expected


def test_a_long_break_loses_none():
    nights = {datetime(2020, 1, 1, tzinfo=UTC) + timedelta(weeks=week) for week in range(6)}
    assert nights < automatic.worth_keeping({*nights, datetime(2026, 1, 1, tzinfo=UTC)})


@pytest.mark.parametrize(
    ("hours_ago", "played", "due"),
    [(0.9, True, False), (1.1, True, True), (23, False, False), (25, False, True), (-9, 0, True)],
)
def test_one_is_due_hourly_in_play_and_otherwise_daily(cast, folder, hours_ago, played, due):
    made(folder, hours=hours_ago)
    if not played:
        Table.objects.update(updated=timezone.now() - timedelta(days=9))
    assert automatic.is_due() == due


def test_an_empty_site_pushes_out_no_backup(db, folder):
    made(folder, days=9)
    assert not automatic.is_due()


def test_thinning_takes_only_automatic_backups(cast, folder):
    old = [made(folder, days=3, seconds=second) for second in range(9)]
    others = [folder / name for name in ("before-sheets.0002.zip", "auto-keep-this.zip")]
    for path in others:
        path.touch()
    assert reading.is_backup(automatic.make())
    assert all(path.exists() for path in [*others, *old[:3]])
    assert sum(path.exists() for path in old) <= 4  # one more, if midnight fell among them


def test_a_backup_leaves_the_last_of_the_disk_to_play(cast, folder, monkeypatch, caplog):
    old = made(folder, days=3)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100_000_000))
    Housekeeper(backups=True).back_up_at_the_end()
    assert "backup failed" in caplog.text and "No space" in caplog.text
    assert list(folder.iterdir()) == [old]


def test_a_lost_data_folder_is_not_made_again(db, settings, tmp_path, monkeypatch, caplog):
    settings.DATA_DIR = lost = tmp_path / "unplugged"
    monkeypatch.setattr(data_folder, "sqlite_file", lambda: lost / "gmtools.sqlite3")
    Housekeeper(backups=True).do_a_round()
    assert "backup failed" in caplog.text and "unplugged" in caplog.text
    assert not lost.exists()


def test_the_next_backup_clears_what_a_killed_one_left_but_not_a_living_ones(db, folder):
    with whole_or_not_at_all(folder / "slow.zip") as living:
        (folder / ".gmtools-killed.part").write_bytes(b"PK")
        (folder / ".gmtools-killed.part.lock").touch()
        call_command("backup", folder / "next.zip")
        living.write(b"whole")
    assert sorted(path.name for path in folder.iterdir()) == ["next.zip", "slow.zip"]


@on_both_databases
def test_a_server_backs_up_unasked_as_it_starts_and_stops(tmp_path, database):
    server = Server.ready(tmp_path / "site", database)
    api = server.http(server.token)
    with server:
        deadline = time.monotonic() + 120
        while not list(server.data_dir.glob("backups/auto-*.zip")):
            assert time.monotonic() < deadline, server.output
            time.sleep(0.1)
        api.post("tables", json={"name": "Keep", "ruleset": "d20-basic"}).raise_for_status()
        server.stop(signal.SIGINT)
    with reading.opened(max(server.data_dir.glob("backups/auto-*.zip"))) as backup:
        backup.verify()
        assert backup.manifest.summary == "1 account, 1 table, 0 characters"
    assert "failed" not in server.output and "Traceback" not in server.output
