"""What load costs, in queries and threads. benchmarks/bench_load.py has the time and memory."""

import json
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.core import state
from sheets.core.screens import fragments
from sheets.play.live.viewers import Viewer, updates
from tests.cast import Cast, Member
from tests.hosting.ledger import Ledger, next_entries
from tests.server import Server


def queries_in(work):
    with CaptureQueriesContext(connection) as captured:
        work()
    return len(captured)


def test_reading_a_table_and_updating_its_viewers_take_no_more_queries_as_all_grows(cast):
    def counts():
        members = state.load(cast.table).members
        viewers = [Viewer(cast.table, key, one.epoch, "table") for key, one in members.items()]
        first = queries_in(lambda: updates(cast.table, viewers[:1]))
        updates(cast.table, viewers)
        cast.gm.do("roll", expression="d20")
        messages = []
        later = queries_in(lambda: messages.extend(updates(cast.table, viewers)))
        assert ['"log":' in message for message in messages] == [True] * len(viewers)
        return first, later, queries_in(lambda: state.read(cast.table))

    cast.player.do("random-character")
    few = counts()
    cast.gm.do("add-foes", name="20 goblins")
    for number in range(4):
        Member(f"Guest {number}", account=False).join(cast.code).do("random-character")
    for _ in range(30):
        cast.gm.do("roll", expression="d6")
    Cast(prefix="Other ")
    assert counts() == few


def test_an_update_draws_only_what_changed_even_with_nothing_cached(cast):
    cast.player.do("random-character")
    viewer = Viewer(cast.table, cast.player.seat, 0, "table")
    assert "fragments" in json.loads(updates(cast.table, [viewer])[0])
    cast.gm.do("roll", expression="d20")
    fragments.piece.cache_clear()  # as other tables would, by crowding it
    assert len(json.loads(updates(cast.table, [viewer])[0])["log"]) == 1
    assert fragments.piece.cache_info().misses == 1


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_viewer_takes_no_thread(tmp_path):
    with Server.ready(tmp_path / "data") as server, ExitStack() as stack:
        ledger, threads = Ledger(server), Path(f"/proc/{server.process.pid}/task")
        before = len(list(threads.iterdir()))
        sockets = [stack.enter_context(ledger.watched()) for _ in range(25)]
        assert len(list(threads.iterdir())) <= before
        ledger.hit().raise_for_status()
        assert [len(next_entries(socket)) for socket in sockets] == [1] * 25
