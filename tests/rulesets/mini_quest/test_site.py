"""mini-quest through the API and the print page."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.cast import Cast


@pytest.fixture
def table(db):
    return Cast("mini-quest")


def test_a_script_plays_with_no_parameters_and_the_score_is_kept(table):
    host = table.gm
    host.do("start")
    for _ in range(4):
        offered = {action["name"] for action in host.view()["actions"]}
        host.do(next(one for one in ("auto-fight", "end-turn", "open-door") if one in offered))
    assert len(host.view()["state"]["run"]["rooms"]) > 1
    host.do("give-up")
    host.do("start", weapon="Bow")
    state = table.onlooker.view()["state"]
    assert [(one["run"], one["score"]) for one in state["best"]] == [(1, -1)]
    assert (state["run"]["number"], state["derived"]["max_hp"]) == (2, 6)


def test_only_the_host_plays_and_nothing_is_undone_or_typed(table):
    assert table.player.attempt("start").status_code == 403
    assert table.gm.attempt("start", dice=[1, 1, 1, 1, 1]).status_code == 422
    assert table.gm.attempt("rest").json()["detail"] == "Start a run first."
    table.gm.do("start")
    assert table.gm.api("POST", "undo").status_code in (403, 409)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_chart_the_sheet_and_the_grid_print_on_one_page(db, client, paper):
    reply = client.get("/print/sheets.pdf", {"game": "mini-quest", "paper": paper})
    [page] = PdfReader(BytesIO(reply.getvalue())).pages
    text = page.extract_text()
    for words in ("9/+5", "PRECOGNITION", "MAP", "fletchergames"):
        assert words in text
