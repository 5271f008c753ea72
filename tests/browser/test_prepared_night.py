"""A game night from preparation to recap."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_preparing import make, open_prepare, upload
from tests.cast import BRAKKA, character_file
from tests.pdfs import page_texts


def downloaded(person, link):
    with person.page.expect_download() as download:
        link.click()
    return Path(download.value.path()).read_bytes()


def test_an_encounter_is_prepared_tuned_run_with_the_tv_on_and_recapped(gm, visitor):
    gm.new_table("d20-basic")
    gm.button("Add a character").click()
    file = json.dumps(character_file("Brakka", BRAKKA)).encode()
    gm.page.get_by_label("import a character file").set_input_files(upload(file, "brakka.json"))
    expect(gm.row("Brakka")).to_be_visible()
    tv = visitor()
    gm.page.get_by_label("Menu").click()
    gm.button("TV screen").click()
    gm.button("Link for another device").click()
    tv.page.goto(gm.page.locator("#tv input").input_value())
    tv.connected()
    gm.page.keyboard.press("Escape")

    open_prepare(gm)
    expect(make(gm, "handouts", "The ford", Text="Brown water, knee deep.")).to_be_visible()
    card = make(gm, "encounters", "Rats SECRET", Foes="30 giant rats", Notes="SECRET: they flee.")
    card.get_by_role("button", name="Forecast").click()
    expect(card).to_contain_text("Hopeless")
    card.get_by_role("button", name="How many make it even").click()
    expect(card).to_contain_text("500 fights for each mix")
    gm.inspect("encounter-tuning")
    offer = card.locator(".split", has_text="Safe:")
    rats = int(re.search(r"(\d+) × Giant rat", offer.inner_text())[1])
    offer.get_by_role("button").click()
    expect(card.get_by_label("How many of Giant rat")).to_have_value(str(rats))
    assert rats < 30
    card.get_by_label("More foes").fill("a hidden ogre")
    card.get_by_role("button", name="Add").click()
    expect(card.get_by_label("How many of Ogre")).to_have_value("1")
    (page,) = page_texts(downloaded(gm, card.get_by_role("link", name="Print")))
    assert "Giant rat" in page and "they flee" in page

    gm.page.get_by_role("link", name="Back to the table").click()
    gm.connected()
    gm.button("Night").click()
    gm.button("Start a night").click()
    expect(gm.log).to_contain_text("Night 1")
    gm.page.keyboard.press("Escape")
    gm.act(gm.button("Start Rats"))  # the one click
    expect(tv.page.get_by_role("heading", level=1)).to_contain_text("Round 1")
    expect(tv.page.locator(".row")).to_have_count(1 + rats)
    expect(gm.page.locator(".row")).to_have_count(1 + rats + 1)
    gm.act(gm.button("Show to all The ford"))
    expect(tv.page.locator(".still")).to_contain_text("Brown water")
    gm.act(gm.page.locator("#next-turn"))
    damage = gm.page.get_by_label("Damage to Giant rat").first
    damage.fill("99")
    damage.press("Enter")
    expect(tv.page.locator(".row.down")).to_have_count(1)
    fallen = tv.page.locator(".row.down b").inner_text()
    tv.inspect("tv-encounter")
    gm.act(gm.button("End the fight"))
    expect(tv.page.get_by_role("heading", level=1)).not_to_contain_text("Round")

    gm.button("Night").click()
    gm.button("End the night").click()
    expect(gm.button("Start a night")).to_be_visible()
    recap = downloaded(gm, gm.page.get_by_role("link", name="Export the recap")).decode()
    assert "Night 1" in recap and "Fights" in recap and fallen in recap
    assert not re.search("SECRET|Ogre", str(tv.received) + tv.page.content())
