import errno
import os
import stat
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event

import pytest
from django.core.management import CommandError, call_command

from gmtools.backups import reading
from tests.cast import character_file
from tests.postgres import database_url
from tests.server import Server


def test_only_a_backup_is_overwritten_and_only_by_a_whole_one(db, tmp_path, monkeypatch):
    (diary := tmp_path / "diary").write_text("Dear diary")
    with pytest.raises(CommandError, match="is not a backup"):
        call_command("backup", diary)
    with pytest.raises(CommandError, match="No such file or directory"):
        call_command("backup", tmp_path / "nowhere/backup.zip")
    call_command("backup", tmp_path)
    [path] = tmp_path.glob("gmtools-20*.zip")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    first = path.read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patched, pytest.raises(CommandError, match="No space"):
        patched.setattr(os, "fsync", full)
        call_command("backup", path)
    assert (path.read_bytes(), set(tmp_path.iterdir())) == (first, {diary, path})
    call_command("backup", path)
    assert reading.is_backup(path) and path.read_bytes() != first


@pytest.mark.parametrize(
    ("old", "new"),
    [("sqlite", "postgresql"), pytest.param("postgresql", "sqlite", marks=pytest.mark.soak)],
)
def test_a_backup_made_amid_play_is_one_moment_and_moves_between_databases(tmp_path, old, new):
    source = Server(tmp_path / "old", DATABASE_URL=database_url(old))
    target = Server(tmp_path / "new", DATABASE_URL=database_url(new))
    backup, done = tmp_path / "backup.zip", Event()
    with source, ThreadPoolExecutor() as threads:
        browser = source.signed_up("gm", source.setup_path)
        api = source.http(token := source.run("token", "gm").strip())
        table = api.post("tables", json={"name": "Keep", "ruleset": "d20-basic"}).json()["id"]
        file = character_file("Brakka", {"sp": 0})
        hero = api.post(f"tables/{table}/characters", json=file).json()["id"]

        def earn(api, total):
            body = {"actor": hero, "params": {"sp": total}}
            api.post(f"tables/{table}/actions/edit", json=body).raise_for_status()

        def play():
            for total in count(2):
                earn(api, total)
                if done.wait(0.01):
                    return

        earn(api, 1)
        playing = threads.submit(play)
        try:
            source.run("backup", backup)
        finally:
            done.set()
        playing.result()

    assert "1 account, 1 table, 1 character" in target.run("restore", backup)
    with target:
        api = target.http(token)
        silver = api.get(f"tables/{table}").json()["characters"][0]["data"]["sp"]
        log = api.get(f"tables/{table}/export").json()["log"]
        assert silver == sum(entry["action"] == "edit" for entry in log) > 0
        api.post(f"tables/{table}/undo").raise_for_status()
        earn(api, 5)
        assert "Keep" in browser.get(target.url).text, "nobody has to sign in again"
