from playwright.sync_api import expect

from tests.browser.people import PHONE

REACTION = "2d6 Mood\n6 or less They **attack**\n7-9 They wait\n10+ They offer 1d4+1 × 10 silver"


def test_a_table_is_previewed_as_it_is_typed_and_rolled_with_real_dice(gm):
    page = gm.page
    gm.new_table("d20-basic")
    page.get_by_role("link", name="Prepare").click()
    form = page.locator("#random-tables .new")
    if form.get_attribute("open") is None:
        form.locator("summary").click()
    form.get_by_label("Name").fill("Reaction")
    form.locator("textarea").fill(REACTION.replace("7-9", "7-8"))
    expect(form.locator(".as-read")).to_contain_text("No row has 9")
    form.locator("textarea").fill(REACTION)
    expect(form.locator(".as-read")).to_contain_text("41.67%")
    form.locator(".as-read").scroll_into_view_if_needed()
    gm.inspect("random-table-preview")
    form.get_by_role("button", name="Save the").click()
    expect(page.locator("#random-tables article")).to_contain_text("16.67%")
    expect(form.locator(".as-read")).to_be_empty()

    page.get_by_role("link", name="Back to the table").click()
    gm.connected()
    gm.use_real_dice()
    page.locator("[hx-post][aria-label^='Roll on Reaction']").click()
    faces = page.locator(".rolled").get_by_label("d6")
    faces.first.fill("6")
    faces.last.fill("5")
    gm.inspect("random-table-faces")
    faces.last.press("Enter")
    page.locator(".rolled").get_by_label("d4").fill("4")
    page.keyboard.press("Enter")
    expect(gm.log).to_contain_text("Reaction: They offer")
    expect(page.locator(".rolled")).to_contain_text("50")
    gm.inspect("random-table-rolled")

    page.get_by_role("link", name="Prepare").click()
    page.set_viewport_size(PHONE)
    page.locator("#random-tables article summary").click()
    gm.button("Roll in secret").click()
    page.locator(".rolled").get_by_role("button", name="Roll for me").scroll_into_view_if_needed()
    gm.inspect("random-table-phone")
    page.locator(".rolled").get_by_role("button", name="Cancel").click()
    expect(page.locator(".rolled")).to_be_hidden()
