"""A game from another package is playable with no screens of its own."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.people import HOST
from tests.server import Server
from tests.tutorial import install


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tutorial")
    settings = {"GMTOOLS_ALLOWED_HOSTS": HOST, "GMTOOLS_SIGNUP": "open"}
    with Server.ready(folder / "data", **settings, **install(folder / "packages")) as running:
        yield running


def test_the_tutorials_game_is_played_with_generated_forms_and_printed(gm, visitor):
    gm.new_table("tiny-rpg")
    player = visitor(phone=True).join(gm.invite_link(), "Ana")
    player.act(player.button("Random character").first)
    expect(player.sheet).to_contain_text("Might")

    gm.button("Foes").first.click()
    gm.act(gm.button("Wolf", exact=True))
    expect(gm.row("Wolf")).to_be_visible()
    gm.page.keyboard.press("Escape")

    player.use_real_dice()
    gm.act(gm.button("Start the fight").first)
    player.type_dice(6)  # with Wits of 1 or more, that beats any wolf
    player.page.get_by_label("Target").select_option(label="Wolf")
    player.inspect("tiny-phone")
    player.act(player.button("Attack", exact=True))
    player.type_dice(3, 3)
    expect(gm.log).to_contain_text("Against Guard 7")
    expect(player.log).to_contain_text("hits Wolf")
    expect(player.log).not_to_contain_text("Guard")
    expect(player.sheet).to_contain_text("has attacked this turn")
    gm.inspect("tiny-gm")

    link = player.page.locator('a[href$="sheet.pdf"]').get_attribute("href")
    download = "async link => [...new Uint8Array(await (await fetch(link)).arrayBuffer())]"
    sheet = PdfReader(BytesIO(bytes(player.page.evaluate(download, link))))
    assert "7 + Wits" in sheet.pages[0].extract_text()
