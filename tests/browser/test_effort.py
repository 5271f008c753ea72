"""The commonest things take few clicks, as the browser counts them."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from rulesets.engine.registry import all_rulesets
from tests.browser.test_preparing import make, open_prepare

RPGS = [ruleset for ruleset in all_rulesets() if ruleset.is_rpg]
# Kept in the tab's storage, so that the count lasts from one page to the next.
COUNT_CLICKS = """window.counting ??= !addEventListener("pointerdown", () => {
  sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1;
}, true)"""


@contextmanager
def clicks_at_most(limit, person):
    person.page.add_init_script(COUNT_CLICKS)
    if person.page.url != "about:blank":
        person.page.evaluate(f"{COUNT_CLICKS}; delete sessionStorage.clicks")
    yield
    assert 1 <= int(person.page.evaluate("sessionStorage.clicks")) <= limit


def test_a_random_character_of_each_game_from_the_home_page(gm):
    for ruleset in RPGS:
        gm.page.goto("/")
        with clicks_at_most(3, gm):
            gm.button("New character").click()
            gm.button(f"Random for {ruleset.name}").click()
            expect(gm.page.get_by_role("link", name="PDF sheet").first).to_be_visible()


@pytest.mark.parametrize("ruleset", RPGS, ids=lambda ruleset: ruleset.id)
def test_from_a_join_link_to_a_first_roll(gm, visitor, ruleset):
    gm.new_table(ruleset.id)
    ana = visitor(phone=True)
    with clicks_at_most(5, ana):
        ana.join(gm.invite_link(), "Ana")
        ana.act(ana.button("Random character", exact=True))
        if ruleset.id == "deeds-and-doers":  # its sheet has no numbers to roll
            ana.show("log")
            ana.act(ana.button("d20"))
        else:
            ana.act(ana.sheet.locator("[data-act=check]").first)
        expect(gm.log.locator(".roll").first).to_be_visible()


def test_an_attack(gm):
    gm.new_table("d20-basic", demo=True)
    weapon = gm.page.locator(".picker.ready").first
    with clicks_at_most(2, gm):
        weapon.locator("summary").click()
        gm.act(weapon.locator(".targets button").first)
        expect(gm.log.locator(".entry").first).to_contain_text(re.compile("hits|misses"))


def test_a_prepared_fight(gm):
    gm.new_table("d20-basic")
    gm.act(gm.button("Random character", exact=True))
    open_prepare(gm)
    expect(make(gm, "encounters", "The ford", Foes="3 goblins")).to_be_visible()
    with clicks_at_most(2, gm):
        gm.page.get_by_role("link", name="Back to the table").click()
        gm.connected()
        gm.act(gm.button("Start The ford"))
        expect(gm.page.locator(".round b")).to_have_text("1")
        expect(gm.row("Goblin")).to_have_count(3)


def test_the_standard_deck_as_a_pdf_with_no_account(visitor):
    person = visitor()
    person.page.goto("/")
    with clicks_at_most(3, person), person.page.expect_download() as download:
        person.page.get_by_role("link", name="Print", exact=True).click()
        person.page.get_by_role("link", name="Print cards").click()
        person.button("Download the PDF").first.click()
    assert len(PdfReader(download.value.path()).pages) == 36 / 9
