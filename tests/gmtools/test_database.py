"""Commands on a real SQLite file that is older, newer, damaged or missing."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from gmtools.backups import reading
from tests.postgres import database_url
from tests.server import ROOT, Server

FORMATS = Path(__file__).parents[2] / "fixtures/formats"


class Site(Server):
    @property
    def database(self):
        return self.data_dir / "gmtools.sqlite3"

    def sql(self, statement):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(statement).fetchall()

    def refusal(self, *arguments):
        command = [sys.executable, ROOT / "manage.py", *arguments]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
        return done.stderr


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path / "site")
    site.data_dir.mkdir()
    shutil.copyfile(FORMATS / "database-v1.sqlite3", site.database)
    return site


def test_an_older_database_is_backed_up_before_it_migrates_and_the_backup_restores(site, tmp_path):
    site.sql("DROP TABLE django_session")
    site.sql("DELETE FROM django_migrations WHERE app = 'sessions'")
    users = site.sql("SELECT id, username, password FROM accounts_user")
    site.run("token", "late", "--create")
    assert site.sql("SELECT * FROM django_session") == []
    [backup] = (site.data_dir / "backups").iterdir()

    other = Site(tmp_path / "other")
    other.run("restore", backup)
    assert other.sql("SELECT id, username, password FROM accounts_user") == users
    assert other.sql("SELECT * FROM django_session") == []


def test_a_newer_database_is_left_as_it_is(site):
    site.sql("INSERT INTO django_migrations VALUES (999, 'sheets', '9999_later', '2999-01-01')")
    tokens = site.sql("SELECT * FROM sheets_token")
    assert "newer gmtools" in site.refusal("token", "late", "--create")
    assert site.sql("SELECT * FROM sheets_token") == tokens


@pytest.mark.parametrize("kept", [0, 100_000])
def test_a_damaged_database_is_replaced_only_when_asked_and_is_kept(site, kept):
    content = site.database.read_bytes()
    site.database.write_bytes(content[:kept].ljust(len(content), b"?"))
    assert "--replace" in site.refusal("restore", FORMATS / "backup-v1.zip")
    site.run("restore", FORMATS / "backup-v1.zip", "--replace")
    assert site.sql("PRAGMA integrity_check") == [("ok",)]
    assert site.sql("SELECT id FROM sheets_table")
    [aside] = (site.data_dir / "backups").glob("*.sqlite3")
    assert aside.read_bytes()[100:] == content[:kept].ljust(len(content), b"?")[100:]


def test_a_backup_of_nothing_is_refused_and_makes_nothing(tmp_path):
    assert "nothing to back up" in Site(tmp_path / "site").refusal("backup", tmp_path / "out.zip")
    assert not any(tmp_path.iterdir())


def test_postgresql_is_backed_up_before_it_migrates(tmp_path):
    site = Site(tmp_path / "site", DATABASE_URL=(url := database_url("postgresql")))
    site.run("token", "gm", "--create")
    assert not (site.data_dir / "backups").exists()
    with psycopg.connect(url) as connection:
        connection.execute("DROP TABLE django_session")
        connection.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    site.run("token", "late", "--create")
    with reading.opened(site.data_dir / "backups/before-sessions.0001_initial.zip") as backup:
        assert backup.manifest.summary.startswith("1 account,")


@pytest.mark.parametrize("has_a_database", [True, False])
def test_a_sites_files_are_private_and_it_has_one_server(site, has_a_database):
    site.data_dir.chmod(0o755)
    site.database.chmod(0o644)
    if not has_a_database:
        site.database.unlink()
    with site:
        assert (site.data_dir / "gmtools.sqlite3-wal").exists()
        assert [path for path in site.data_dir.rglob("*") if path.stat().st_mode & 0o077] == []
        where = f"at {site.url}/ (process {site.process.pid})"
        assert where in site.refusal("serve", "--no-browser", "--port", str(site.port))
        assert where in site.refusal("restore", FORMATS / "backup-v1.zip", "--replace")
        site.stop(signal.SIGKILL)
        site.start()


def test_a_damaged_database_names_the_newest_backup(site):
    site.database.write_bytes(b"?" * 5000)
    (site.data_dir / "backups").mkdir()
    for day in ("01", "02"):
        (site.data_dir / f"backups/auto-2026-03-{day}-190000.zip").touch()
    assert 'auto-2026-03-02-190000.zip" --replace' in site.refusal("token", "gm")
