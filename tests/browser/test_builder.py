"""The worked example of docs/your-own-game.md, from the home page to a second version."""

from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE


def open_part(gm, name):
    gm.page.get_by_role("navigation", name="Parts").get_by_role("link", name=name).click()
    expect(gm.page.locator("#part-title")).to_have_text(name)


def add(gm, what, name):
    gm.page.get_by_label(f"{what}: name").fill(name)
    gm.button(what).click()


def test_a_gm_builds_a_game_plays_it_and_changes_it(gm, visitor):
    page, preview = gm.page, gm.page.locator("#previewed")
    page.get_by_role("link", name="Build your own game").click()
    gm.button("Start from this: A blank sheet").click()
    page.get_by_label("Name", exact=True).fill("Night Ferry")
    gm.button("anchor").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Night Ferry")

    open_part(gm, "Sheet")
    page.get_by_role("link", name="Mind").click()
    page.get_by_label("Name", exact=True).fill("Wits")
    page.get_by_label("Add a field: type").select_option("track")
    add(gm, "Add a field", "Dread")
    expect(preview.get_by_role("group", name="Dread: 0 / 6")).to_be_visible()
    assert preview.locator(".phone").bounding_box()["width"] > 300
    gm.inspect("builder-sheet")

    open_part(gm, "Rolls")
    add(gm, "Add a roll", "Face the dark")
    page.get_by_label("Dice", exact=True).fill("2d6 - dred")
    expect(page.locator(".opened")).to_contain_text("Did you mean “dread”?")
    page.get_by_label("Dice", exact=True).fill("2d6 - dread")
    add(gm, "Add a result", "Steady")
    page.get_by_role("group", name="Steady").get_by_label("At least").fill("8")
    add(gm, "Add a result", "Shaken")
    shaken = page.get_by_role("group", name="Shaken")
    shaken.get_by_label("Counts as").select_option("failure")
    shaken.get_by_text("More").click()
    shaken.get_by_label("Add to Changes").select_option(label="Dread")
    expect(shaken.get_by_label("Dread", exact=True)).to_have_value("+1")
    expect(preview).to_contain_text("Steady42%")  # 15 ways in 36
    page.set_viewport_size(PHONE)
    gm.inspect("builder-rolls")
    page.set_viewport_size(LAPTOP)

    open_part(gm, "The file")
    text = page.get_by_label("The game file")
    text.fill(text.input_value().replace("Steady", "Calm"))
    expect(preview).to_contain_text("Calm")
    builder = page.url
    gm.button("New table").click()
    gm.connected()
    ana = visitor(phone=True).join(gm.invite_link(), "Ana")
    ana.act(ana.button("Random character"))
    ana.use_real_dice()
    ana.act(ana.button("Face the dark"))
    ana.type_dice(3, 4)
    expect(ana.page.get_by_role("group", name="Dread: 1 / 6")).to_be_visible()

    page.goto(builder)
    open_part(gm, "Sheet")
    page.get_by_role("link", name="Dread").click()
    page.get_by_label("Name", exact=True).fill("Doom")
    page.keyboard.press("Tab")
    gm.button("Save as version 2").click()
    page.locator("#behind a").click()
    expect(page.get_by_role("main")).to_contain_text("Dread becomes Doom")
    with ana.page.expect_event("load"):
        gm.button("Take version 2").click()
    expect(ana.page.get_by_role("group", name="Doom: 1 / 6")).to_be_visible()
    rules = ana.page.locator("a[href^='/games/']").first.get_attribute("href")
    assert ana.page.goto(rules).status == 200
