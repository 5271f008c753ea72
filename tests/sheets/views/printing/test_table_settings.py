"""Every way of printing for a table follows that table's settings."""

import pytest

from sheets import workers
from tests import pdfs
from tests.cast import Cast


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
