"""A throwaway PostgreSQL on loopback."""

import atexit
import os
import shutil
import subprocess
import tempfile
from functools import cache
from itertools import count
from pathlib import Path

import psycopg
import pytest

from tests.ports import free_port

on_both_databases = pytest.mark.parametrize("database", ["sqlite", "postgresql"])


def installed(program, *folders):
    """The program's path. Without it the test is skipped, but in CI it fails."""
    found = shutil.which(program, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed.")
    return Path(found)


class Postgres:
    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.programs = installed("initdb", *debian).resolve().parent
        self.folder = Path(tempfile.mkdtemp(prefix="gmtools-postgres-"))
        self.port = free_port()
        self._numbers = count(1)
        self._as_user = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self._as_user = {"user": "nobody", "group": "nogroup", "extra_groups": []}
            shutil.chown(self.folder, "nobody")
        self._run(
            "initdb", "--no-sync", "-U", "gmtools", "-A", "trust", "-E", "UTF8", "--no-locale"
        )

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-m", "fast")

    def url(self, name="postgres"):
        return f"postgresql://gmtools@127.0.0.1:{self.port}/{name}"

    def new_database(self, like=""):
        """The URL of an empty database, or of a copy of the one at the URL `like`."""
        template = like.rpartition("/")[2] or "template1"
        name = f"site{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, **self._as_user
        )
        assert done.returncode == 0, done.stdout + done.stderr


@cache
def shared_postgres():
    """One for all the tests in this process that do not stop it."""
    postgres = Postgres()
    postgres.start()
    atexit.register(postgres.__exit__)
    return postgres


def database_url(database, like=""):
    """A value of DATABASE_URL for a new site on "sqlite" or "postgresql"."""
    return shared_postgres().new_database(like) if database == "postgresql" else ""
