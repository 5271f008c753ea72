"""From an empty site to four heroes in a mapped dungeon, on the TV."""

from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.server import PASSWORD, Server


def test_a_new_gm_is_playing_within_ten_taps(visitor, tmp_path):
    taps = []

    def tap(control):
        taps.append(control)
        control.click()

    with Server(tmp_path / "data", GMTOOLS_ALLOWED_HOSTS=HOST) as site:
        gm = visitor(at=site)
        page = gm.page
        page.goto(site.setup_path)
        for label, typed in (("User name", "Ann"), ("Password", PASSWORD)):
            tap(page.get_by_label(label))
            page.keyboard.type(typed)
        tap(gm.button("Make the account"))
        tap(gm.button("New table of d20 Basic"))
        gm.connected()
        tap(gm.button("Generate a dungeon"))
        expect(page.locator("#module")).to_contain_text("12 places", timeout=60_000)
        with page.context.expect_page() as opened:
            tap(page.get_by_role("link", name="Open the TV"))
        tap(gm.button("Set out with four ready-made heroes"))

        expect(page.locator("#module-title")).to_contain_text("1. ")
        room, tv = page.locator("#module-title").inner_text().partition("1. ")[2], opened.value
        expect(tv.get_by_role("img", name="Map")).to_be_visible()
        expect(tv.get_by_role("heading", name=room)).to_be_visible()
        expect(tv.locator(".roster .row")).to_have_count(4)
        assert len(taps) <= 10

        player = visitor(at=site, phone=True).join(gm.invite_link(), "Ben")
        player.inspect("free-heroes")
        player.page.locator("#free-heroes button").first.click()
        expect(gm.log.get_by_text("Ben now plays")).to_be_visible()
        expect(player.page.locator("#free-heroes")).to_have_count(0)
        player.page.context.close()
        page.context.close()
