"""Stat blocks from other games, pasted at the table and on the Prepare page."""

from playwright.sync_api import expect

from tests.browser.test_preparing import open_prepare, upload
from tests.stat_blocks import DRAKE, GHOUL, GOBLINS, OGRES


def test_a_pasted_monster_fights_and_a_file_of_them_fills_the_library(gm):
    page = gm.page
    gm.new_table("d20-basic")
    gm.button("Add foes").first.click()
    gm.button("Paste stat blocks").click()
    page.get_by_label("Paste one stat block").fill(GHOUL)
    page.get_by_role("button", name="Read", exact=True).click()
    expect(page.locator(".conversion .source")).to_contain_text("THAC0 18")
    gm.inspect("stat-block")
    page.get_by_role("group", name="Bite").get_by_label("Damage").fill("1d12")
    page.keyboard.press("Enter")
    gm.row("Ghoul").get_by_text("Ghoul").click()
    expect(page.locator("main")).to_contain_text("Whoever is clawed goes stiff")
    expect(page.locator("main")).to_contain_text("1d12")

    open_prepare(gm)
    gm.button("Paste stat blocks").click()
    many = "\n\n".join([GHOUL, GOBLINS["cairn"], OGRES["5e"], DRAKE]).encode()
    page.get_by_label("Or choose a text file").set_input_files(upload(many, "bestiary.md"))
    page.get_by_role("checkbox", name="Goblin").uncheck()
    drake = page.locator(".read-foe", has_text="Marsh Drake")
    drake.locator("summary").click()
    drake.get_by_label("Name").fill("Old Bile")
    gm.button("Save the ticked").click()
    expect(page.locator("#own-foes > .foes b")).to_have_text(["Ghoul", "Ogre", "Old Bile"])
