"""Two servers on one PostgreSQL, the second with two worker processes."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psycopg
import pytest

from tests.hosting.ledger import Ledger, next_entries
from tests.postgres import Postgres
from tests.server import Server


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    data = tmp_path_factory.mktemp("two") / "data"
    with Postgres() as postgres:
        url = postgres.new_database()
        with (
            Server(data, DATABASE_URL=url) as first,
            Server(data, ["--workers", "2"], DATABASE_URL=url) as second,
        ):
            first.token = first.run("token", "gm", "--create").strip()
            yield SimpleNamespace(postgres=postgres, url=url, first=first, second=second)
    assert "Traceback" not in first.output + second.output


def test_an_action_on_one_server_reaches_a_viewer_on_the_other_once(site):
    ledger = Ledger(site.first)
    with ledger.watched(site.first.url) as near, ledger.watched(site.second.url) as far:
        for server in (site.first, site.second):
            ledger.hit(server.http(ledger.token)).raise_for_status()
            for socket in (near, far):
                (entry,) = next_entries(socket)
                assert "Troll" in entry


def test_writers_on_both_servers_lose_no_update(site):
    ledger = Ledger(site.first)

    def write(server):
        api = server.http(ledger.token)
        return {ledger.hit(api).status_code for _ in range(5)}

    with ThreadPoolExecutor(10) as pool:
        assert list(pool.map(write, [site.first, site.second] * 5)) == [{200}] * 10
    assert ledger.hits() == 50


def test_a_change_made_while_a_server_was_not_listening_still_reaches_its_viewers(site):
    ledger = Ledger(site.first)
    listeners = "FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
    with ledger.watched(site.second.url) as far, psycopg.connect(site.url) as database:
        assert database.execute(f"SELECT pg_terminate_backend(pid) {listeners}").fetchall()
        ledger.hit().raise_for_status()
        assert len(next_entries(far)) == 1


def test_a_lost_database_is_named_and_the_same_socket_hears_again_when_it_is_back(site):
    ledger = Ledger(site.first)
    with ledger.watched(site.second.url) as far:
        site.postgres.stop()
        reply = ledger.hit()
        assert reply.status_code == 503 and "cannot reach its database" in reply.json()["detail"]
        assert site.first.http().get("/healthz").status_code == 200

        returns = site.second.output.count("The database is back")
        site.postgres.start()
        deadline = time.monotonic() + 30
        while site.second.output.count("The database is back") < returns + 2:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        assert ledger.hit().status_code == 200
        assert len(next_entries(far)) == 1
    assert ledger.hits() == 1
