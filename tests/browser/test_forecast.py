from playwright.sync_api import expect


def test_an_encounter_is_tuned_and_put_back(gm):
    gm.new_table("d20-basic", demo=True)
    gm.page.get_by_role("link", name="Prepare").click()
    form = gm.page.locator("#encounters .new")
    form.get_by_label("Name").fill("Lair")
    form.get_by_label("Foes").fill("1d4 wolves, 6 goblins and a young dragon")
    form.get_by_label("Foes").press("Enter")
    gm.button("Forecast").click()
    gm.button("How many make it even").click()
    expect(gm.page.get_by_text("without Young dragon").first).to_be_visible()
    gm.inspect("encounter-tuned")
    gm.button("Make it safe").click()
    expect(gm.page.get_by_label("How many of Young dragon")).to_have_value("0")
    gm.inspect("encounter-made-safe")
    gm.button("Put them back").click()
    expect(gm.page.get_by_label("How many of Wolf")).to_have_value("1d4")


def test_the_gm_forecasts_the_running_fight_and_can_stop_a_long_tuning(gm):
    gm.new_table("d20-basic", demo=True)
    gm.button("Forecast").click()
    dialog = gm.page.get_by_role("dialog")
    expect(dialog).to_contain_text("from 2000 fights")
    expect(dialog.locator(".risks tbody tr")).to_have_count(4)
    gm.inspect("forecast")
    gm.button("How many make it even").click()
    expect(dialog).to_contain_text("500 fights for each mix")
    gm.inspect("forecast-tuned")
    gm.page.keyboard.press("Escape")

    gm.row("Orc").get_by_role("button").click()
    expect(gm.sheet.locator("h2")).to_have_text("Orc")
    gm.sheet.get_by_text("Edit the numbers").click()
    gm.sheet.get_by_role("spinbutton", name="Max HP").fill("100000")
    gm.sheet.get_by_role("spinbutton", name="To hit").fill("-100")
    gm.act(gm.sheet.get_by_role("button", name="Save", exact=True))
    gm.button("Forecast").click()
    gm.button("Stop").click()
    expect(dialog.locator("progress")).to_have_count(0)
    expect(dialog).to_contain_text("Hopeless")
    expect(dialog).not_to_contain_text("from 2000 fights")
