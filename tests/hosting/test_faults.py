"""What happens to the real server when things go wrong under it."""

import random
import resource
import signal
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import httpx
import psycopg
import pytest

from tests.hosting.ledger import Ledger, next_entries
from tests.postgres import on_both_databases
from tests.server import Server

WRITERS_WHEN_KILLED = 4


@pytest.fixture
def ledger(tmp_path, database):
    with Server.ready(tmp_path / "data", database) as server:
        yield Ledger(server)
    assert "Traceback" not in server.output


def write_until_killed(ledger, under_way):
    """The number of hits acknowledged, and the key of the one that was cut off."""
    api, acknowledged = ledger.server.http(ledger.token), 0
    while True:
        key = uuid.uuid4().hex
        try:
            assert ledger.hit(api, key).status_code == 200
        except httpx.TransportError:
            return acknowledged, key
        acknowledged += 1
        under_way.set()


@on_both_databases
@pytest.mark.parametrize("kills", [2, pytest.param(8, marks=pytest.mark.soak)])
def test_sigkill_loses_no_acknowledged_action_and_leaves_none_half_made(ledger, kills):
    pauses, expected = random.Random(7), 0
    for _ in range(kills):
        under_way = Event()
        with ThreadPoolExecutor(WRITERS_WHEN_KILLED) as pool:
            writers = [
                pool.submit(write_until_killed, ledger, under_way)
                for _ in range(WRITERS_WHEN_KILLED)
            ]
            under_way.wait(60)
            time.sleep(pauses.uniform(0.05, 0.4))
            ledger.server.stop(signal.SIGKILL)
        acknowledged, cut_off = zip(*(writer.result() for writer in writers), strict=True)
        assert sum(acknowledged) > 0
        expected += sum(acknowledged)
        ledger.server.start()
        assert expected <= ledger.hits() <= expected + len(cut_off)
        # Sent again, each action that was cut off counts once, whether or not it had landed.
        for key in cut_off:
            ledger.hit(key=key).raise_for_status()
        expected += len(cut_off)
        assert ledger.hits() == expected


@on_both_databases
@pytest.mark.parametrize("each", [2, pytest.param(20, marks=pytest.mark.soak)])
def test_fifty_writers_at_one_table_lose_no_update_and_get_no_error(ledger, each):
    together = Barrier(50)

    def write(_):
        with ledger.server.http(ledger.token) as api:
            together.wait()
            return [ledger.hit(api).status_code for _ in range(each)]

    with ThreadPoolExecutor(50) as pool:
        assert list(pool.map(write, range(50))) == [[200] * each] * 50
    assert ledger.hits() == 50 * each


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
@pytest.mark.parametrize("database", ["sqlite"])
def test_a_disk_that_takes_no_more_is_named_and_play_resumes_when_it_does(ledger):
    server = ledger.server
    room = (server.data_dir / "gmtools.sqlite3-wal").stat().st_size + 100_000
    unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    with ledger.watched() as socket:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, unlimited[1]))
        saved = 0
        while (reply := ledger.hit()).status_code == 200:
            saved += len(next_entries(socket))
        assert reply.status_code == 503 and "disk is full" in reply.json()["detail"]
        assert ledger.hits() == saved  # and reading still works

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
        assert ledger.hit().status_code == 200
        assert len(next_entries(socket)) == 1
    assert ledger.hits() == saved + 1


@pytest.mark.parametrize("database", ["postgresql"])
def test_postgresql_out_of_room_for_the_log_leaves_the_sheet_unchanged_too(ledger):
    with psycopg.connect(ledger.server.environment["DATABASE_URL"], autocommit=True) as database:
        database.execute(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER no_room BEFORE INSERT ON sheets_entry EXECUTE FUNCTION no_room()"
        )
        reply = ledger.hit()
        assert reply.status_code == 503 and "disk is full" in reply.json()["detail"]
        assert ledger.hits() == 0
        database.execute("DROP FUNCTION no_room CASCADE")
    assert ledger.hit().status_code == 200
    assert ledger.hits() == 1


@pytest.mark.parametrize("database", ["sqlite"])
@pytest.mark.parametrize("lost", ["data", "data/gmtools.sqlite3"])
def test_a_lost_database_file_is_named_and_play_resumes_when_it_is_back(ledger, tmp_path, lost):
    ledger.hit().raise_for_status()
    (tmp_path / lost).rename(tmp_path / "elsewhere")
    reply = ledger.hit()
    assert reply.status_code == 503 and "cannot reach its database" in reply.json()["detail"]
    page = ledger.server.http().get(f"/{ledger.path}/")
    assert page.status_code == 503 and "cannot reach its database" in page.text
    assert not (tmp_path / lost).exists()

    (tmp_path / "elsewhere").rename(tmp_path / lost)
    assert ledger.hit().status_code == 200
    assert ledger.hits() == 2
