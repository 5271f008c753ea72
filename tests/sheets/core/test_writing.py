import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.base.ids import new_id
from sheets.core.models import Character, Table
from tests.cast import BRAKKA, Cast


def queries_of(work):
    with CaptureQueriesContext(connection) as captured:
        work()
    return [query["sql"] for query in captured]


def test_query_counts_do_not_grow_with_characters_tables_or_log(cast, monkeypatch):
    monkeypatch.setattr("sheets.core.writing.PRUNE_EVERY", 10**9)
    brakka = cast.player.add("Brakka", BRAKKA)

    def counts():
        return [
            len(queries_of(work))
            for work in (
                lambda: cast.player.do("damage", brakka, amount=1),
                cast.player.view,
                cast.player.log,
                lambda: cast.gm.browser.get(f"/tables/{cast.table}/"),
                lambda: cast.player.browser.get("/"),
            )
        ]

    few = counts()
    cast.gm.do("add-foes", name="20 goblins")
    for _ in range(40):
        cast.player.do("random-character")
    for prefix in "AB":
        cast.player.join(Cast(prefix=prefix).code).add("More")
    cast.player.table = cast.table
    assert counts() == few


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's query plans")
def test_no_query_scans_the_log(cast, monkeypatch):
    monkeypatch.setattr("sheets.core.writing.PRUNE_EVERY", 1)
    brakka = cast.player.add("Brakka", BRAKKA)

    def evening():
        body = {"actor": brakka, "params": {"amount": 1}, "expect": cast.player.view()["expect"]}
        cast.player.api("POST", "actions/damage", body, **{"Idempotency-Key": "k"})
        cast.player.api("POST", "undo")
        cast.gm.api("POST", "redo")
        cast.gm.api("POST", "undo")
        cast.gm.do("rest")
        cast.gm.browser.get(f"/tables/{cast.table}/")

    on_the_log = [sql for sql in queries_of(evening) if "sheets_entry" in sql and "WHERE" in sql]
    assert len(on_the_log) > 10
    with connection.cursor() as cursor:
        for sql in on_the_log:
            plan = str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
            assert "SCAN" not in plan and "TEMP B-TREE" not in plan, sql
            if '"images" >' in sql:
                assert "undo_stack" in plan, sql


def test_a_refused_action_leaves_no_trace(cast):
    brakka = cast.player.add("Brakka", BRAKKA)
    before = cast.gm.view(), cast.gm.log()
    assert cast.player.attempt("drink-potion", brakka, dice=[3, 3]).status_code == 422
    assert (cast.gm.view(), cast.gm.log()) == before


@pytest.mark.parametrize(
    ("spoil", "message"),
    [({"rules_version": 99}, "newer gmtools"), ({"ruleset": "gone"}, "not installed")],
)
def test_data_that_cannot_be_read_is_explained_and_left_alone(cast, spoil, message):
    row = Character.objects.get(pk=cast.player.add("Brakka"))
    row.document = json.dumps(json.loads(row.document) | spoil)
    row.save()
    Table.objects.update(revision=new_id(), ruleset=spoil.get("ruleset", "d20-basic"))
    assert message in cast.gm.browser.get(f"/tables/{cast.table}/").content.decode()
    assert message in cast.gm.attempt("level-up").json()["detail"]
    assert cast.outsider.api("GET", "").status_code == 404
    assert "Brakka" in cast.player.browser.get("/").content.decode()
    assert Character.objects.get().document == row.document


def test_a_key_that_was_used_for_another_kind_of_request_is_refused(cast):
    gm, key = cast.gm, {"Idempotency-Key": "once"}
    rain = gm.call("POST", "random-tables", {"name": "Weather", "text": "Rain\nSun"})["id"]
    wolves = gm.call("POST", "encounters", {"name": "Pack", "foes": "2 wolves"})["id"]
    gm.call("POST", "actions/roll", {"params": {"expression": "d6"}}, **key)
    for path, body in [
        ("whispers", {"to": [cast.guest.seat], "text": "Psst"}),
        ("foes", {"name": "wolf"}),
        (f"random-tables/{rain}/roll", {}),
        (f"encounters/{wolves}/start", {}),
    ]:
        reply = gm.api("POST", path, body, **key)
        assert reply.status_code == 422 and "Idempotency-Key" in reply.json()["detail"]
