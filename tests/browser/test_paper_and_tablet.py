"""Two tables with one device: five players on paper, and children who pass a tablet round."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_alone import ACT
from tests.pdfs import text_of

HEROES = ["Aldo", "Brisa", "Corin", "Dagny", "Edda"]


def open_tools(gm):
    gm.page.get_by_label("Menu").click()
    gm.button("Paper and tablet").click()


def type_in(gm, name, *boxes):
    gm.page.keyboard.press("h")
    expect(gm.page.locator("#type-in [name=name]")).to_be_focused()
    for at, text in enumerate([name, *boxes]):
        if at:
            gm.page.keyboard.press("Tab")
        gm.page.keyboard.type(text)
    gm.page.keyboard.press("Enter")
    expect(gm.row(name)).to_be_visible()
    expect(gm.page.locator("dialog[open]")).to_have_count(0)


def call_out(gm, question, keys):
    """It types wherever the cursor is, as a GM who is looking at the players does."""
    prompt = gm.page.locator(".prompt-dice", has_text=question)
    expect(prompt.locator("input:focus")).to_have_count(1)
    for key in keys:
        gm.page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))
    return prompt


def add_foe(gm, name, *, hidden=False):
    gm.page.keyboard.press("f")
    gm.page.locator("#add-foes").get_by_label("Hidden from the players").set_checked(hidden)
    gm.page.locator("#add-foes").get_by_label("Who", exact=True).fill(name)
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator("dialog[open]")).to_have_count(0)


def test_five_players_on_paper(gm):
    page = gm.page
    gm.new_table("d20-basic")
    open_tools(gm)
    gm.inspect("paper-tools")
    with page.expect_navigation():
        gm.button("Real dice for the heroes").click()
    gm.connected()
    for name in HEROES:  # +5 to hit, 1d8+2 for damage, and 18 HP
        type_in(gm, name, "14", "10", "14", "10", "10", "10", "3", "flail 1d8+2, shield")
    page.keyboard.press("h")
    gm.inspect("paper-type-in")
    page.keyboard.press("Escape")
    gm.button("Night").click()
    gm.button("Start a night").click()
    expect(gm.log).to_contain_text("Night 1 begins")
    page.keyboard.press("Escape")
    add_foe(gm, "ogre")

    assert page.evaluate(ACT, ["call-check", {"ability": "wis", "target": 10}])
    expect(call_out(gm, "for Aldo", "99\n")).to_contain_text("cannot make 99")
    for name, total in zip(HEROES, (14, 7, 18, 12, 9), strict=True):
        call_out(gm, f"for {name}", f"{total}\n")
    expect(gm.log).to_contain_text(re.compile("Edda fails.*Brisa fails.*Aldo succeeds", re.DOTALL))

    gm.act(gm.button("Start the fight"))
    expect(page.locator(".prompt-dice")).to_have_count(5)  # the app has rolled for the ogre
    for name, total in zip(HEROES, (19, 15, 12, 9, 4), strict=True):
        call_out(gm, f"Initiative for {name}", f"{total}\n")
    expect(page.locator(".prompt-dice")).to_have_count(0)

    def attack(name):
        gm.row(name).locator(".who").click()
        expect(gm.sheet.locator("h2").first).to_have_text(name)
        page.keyboard.press("a")
        gm.act(gm.sheet.locator(".picker[open]").get_by_role("button", name="Ogre"))

    attack("Aldo")
    gm.inspect("paper-attack")
    call_out(gm, "Attack for Aldo", "23\t6\n")
    expect(gm.log).to_contain_text("Aldo hits Ogre for 6 damage.")
    attack("Brisa")
    asking = call_out(gm, "Attack for Brisa", "25\t4\n")
    expect(asking).to_contain_text("25 would be a natural 20")
    call_out(gm, "Attack for Brisa", "19\n")
    expect(gm.log.get_by_text("picks up the dice").first).to_be_hidden()
    expect(gm.log).to_contain_text("Brisa hits Ogre for 4 damage.")
    gm.row("Corin").locator("input").fill("3")
    page.keyboard.press("Enter")
    expect(gm.row("Corin")).to_contain_text("15")

    gm.button("Night").click()
    gm.button("End the night").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Print the sheets that changed").click()
    text = text_of(Path(download.value.path()).read_bytes()).casefold()
    assert [name for name in HEROES if name.casefold() in text] == ["Corin"]


def test_one_tablet_passed_around(gm):
    page = gm.page
    gm.new_table("card-rpg")
    table = page.url
    type_in(gm, "Bryn", "Fi", "Elf")
    type_in(gm, "Tansy", "Tr")
    add_foe(gm, "goblin")
    add_foe(gm, "troll", hidden=True)
    expect(gm.row("Troll")).to_be_visible()
    other_tab = page.context.new_page()
    other_tab.goto(table)
    page.set_viewport_size({"width": 820, "height": 1100})
    open_tools(gm)
    page.get_by_label("A PIN of four digits").fill("2468")
    page.keyboard.press("Enter")
    choosing = page.get_by_role("heading", name="Who are you?")
    expect(choosing).to_be_visible()
    expect(other_tab.get_by_role("heading", name="Who are you?")).to_be_visible()
    other_tab.close()
    gm.inspect("tablet-choose")
    for escape in (page.go_back, page.reload, lambda: page.goto(f"{table}prepare/")):
        escape()
        expect(choosing).to_be_visible()

    gm.received.clear()
    page.get_by_role("link", name="Bryn").click()
    gm.connected()
    expect(gm.sheet.locator(".small-card", has_text="Blademaster")).to_be_visible()
    gm.act(gm.sheet.get_by_role("button", name="Climb"))
    expect(page.locator("#latest")).to_contain_text("Bryn")
    gm.inspect("tablet-hand")
    page.get_by_role("link", name="Tansy").click()
    expect(gm.sheet.locator(".small-card", has_text="Animal Buddy")).to_be_visible()
    gm.connected()
    assert gm.received and "troll" not in (page.content() + "".join(gm.received)).casefold()

    def enter(pin):
        for digit in pin:
            page.locator(".keypad").get_by_role("button", name=digit).click()

    gm.button("GM", exact=True).click()
    enter("1357")
    expect(page.locator("#take-back")).to_contain_text("That is not the PIN.")
    gm.inspect("tablet-pin")
    enter("2468")
    expect(gm.row("Troll")).to_be_attached()
    expect(gm.log).to_contain_text("at Climb")
    gm.page.locator(".masthead").get_by_role("button", name="Pass the tablet").click()
    expect(choosing).to_be_visible()
