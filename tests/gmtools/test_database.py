"""Commands on a real SQLite file that is older, newer, damaged or missing."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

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
    users = site.sql("SELECT * FROM accounts_user")
    site.run("token", "late", "--create")
    assert site.sql("SELECT * FROM django_session") == []
    [backup] = (site.data_dir / "backups").iterdir()

    other = Site(tmp_path / "other")
    other.run("restore", backup)
    assert other.sql("SELECT * FROM accounts_user") == users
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
