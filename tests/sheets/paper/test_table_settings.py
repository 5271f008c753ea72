"""Every way of printing for a table follows that table's settings."""

import pytest

from rulesets.engine.registry import get_ruleset
from sheets.base import workers
from sheets.core import tables
from tests import pdfs
from tests.cast import Cast, Member


@pytest.fixture(autouse=True, scope="module")
def stopped_afterwards():
    yield
    workers.shutdown()


def test_every_page_printed_at_a_table_has_its_dice(db):
    cast = Cast("deeds-and-doers")
    cast.gm.do("set-options", expression="3d12")
    maud = cast.player.add("Maud", {})
    pages = [
        f"/characters/{maud}/sheet.pdf",
        f"/tables/{cast.table}/party.pdf",
        f"/print/sheets.pdf?character={maud}",
        *(
            f"/print/sheets.pdf?table={cast.table}&count=1&kind={kind}"
            for kind in ("", "blank", "random", "reference")
        ),
    ]
    routes = [f"characters/{maud}/sheet.pdf", "party.pdf", "pages/blank.pdf", "pages/reference.pdf"]
    replies = [*map(cast.gm.browser.get, pages), *(cast.gm.api("GET", one) for one in routes)]
    assert ["3d12" in pdfs.text_of(reply.content) for reply in replies] == [True] * 11
    usual = cast.gm.browser.get("/print/sheets.pdf?game=deeds-and-doers")
    assert "3d12" not in pdfs.text_of(usual.content)


def test_a_card_rpg_sheet_for_pencil_has_no_injury_card(db):
    cast = Cast("card-rpg")
    wren = cast.player.add("Wren", {"profession": "Rogue", "cards": ["Injury"]})
    inked, pencil = (
        pdfs.text_of(cast.player.browser.get(f"/characters/{wren}/sheet.pdf{query}").content)
        for query in ("", "?pencil=1")
    )
    assert "You are hurt" in inked and "You are hurt" not in pencil


def test_a_table_with_no_characters_still_has_pages_to_print(db):
    gm = Member("Solo")
    table = tables.create(gm.user.pk, get_ruleset("mini-quest"), "A delve").table_id
    assert 'value="extras" checked' in gm.browser.get(f"/print/?table={table}").text
    assert "mini-quest" in pdfs.text_of(gm.browser.get(f"/print/sheets.pdf?table={table}").content)
