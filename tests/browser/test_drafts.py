"""What is typed and not sent comes back only to the thing that it was typed over."""

from playwright.sync_api import expect

# Stands in for any screen: `show` swaps a form in as htmx does, `update` as the socket does.
STAGE = """async () => {
  const site = document.querySelector("script[src*='js/site']").src;
  const { morph, parse } = await import(new URL("morph.js", site));
  const stage = document.querySelector("main").appendChild(document.createElement("div"));
  window.show = (html) => stage.replaceChildren(parse(html));
  window.update = (html) => morph(stage.firstChild, parse(html));
}"""


def test_a_cards_draft_comes_back_to_that_card_alone(gm):
    page, title = gm.page, gm.page.get_by_label("Title", exact=True)
    cards = page.locator(".card-list a")
    page.goto("/decks/")
    page.get_by_label("Name of the new deck").fill("Loot")
    gm.button("New deck").click()
    title.fill("Rope")
    gm.button("Save", exact=True).click()
    gm.button("Save as a new card").click()
    expect(cards).to_have_text(["Rope", "Rope", "New card"])

    def open_card(place):
        with page.expect_navigation():
            cards.nth(place).click()

    title.fill("Silk rope")
    open_card(2)
    expect(title).to_have_value("")
    title.fill("Lamp")
    open_card(0)
    expect(title).to_have_value("Rope")
    expect(page.get_by_text("Not saved yet")).to_be_hidden()
    open_card(1)
    expect(title).to_have_value("Silk rope")
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    open_card(2)
    expect(title).to_have_value("Lamp")

    gm.button("Save", exact=True).click()
    expect(cards).to_have_text(["Rope", "Rope", "Lamp", "New card"])
    page.get_by_label("Place", exact=True).fill("1")
    page.keyboard.press("Tab")
    expect(cards).to_have_text(["Lamp", "Rope", "Rope", "New card"])
    open_card(1)
    expect(title).to_have_value("Rope")
    open_card(2)
    expect(title).to_have_value("Silk rope")


def test_a_draft_keeps_to_its_subject_its_field_and_its_starting_value(gm):
    def form(item, first="Old"):
        return f"""<form data-act="rename" data-params='{{"item": "{item}"}}'>
          <input name="words[]" value="{first}"><input name="words[]" value="Other"></form>"""

    def after(change, html):
        gm.page.evaluate(f"(html) => {change}(html)", html)
        return boxes.evaluate_all("(boxes) => boxes.map((box) => box.value)")

    boxes = gm.page.locator("[name='words[]']")
    gm.page.evaluate(STAGE)
    after("show", f"<div>{form('rope')}</div>")
    boxes.first.fill("New")
    assert after("update", f"<div>{form('lamp')}</div>") == ["Old", "Other"]
    assert after("show", form("rope", "Changed elsewhere")) == ["Changed elsewhere", "Other"]
    assert after("show", form("rope")) == ["New", "Other"]


def test_a_nights_title_is_not_offered_to_the_next_night(gm):
    gm.new_table("d20-basic")
    gm.act(gm.button("d8", exact=True))
    gm.button("Night", exact=True).click()
    title = gm.page.get_by_label("Title, if you like")
    title.fill("The bell")
    gm.button("That was night 1").click()
    expect(gm.page.locator("#night-1-name")).to_contain_text("The bell")
    expect(title).to_have_value("")


def test_renaming_the_table_leaves_the_options_as_they_were_ticked(gm):
    gm.new_table("d20-basic")
    gm.page.goto(f"{gm.page.url}settings/")
    gm.page.get_by_label("Critical hits").check()
    gm.page.get_by_label("Name of the table").fill("Thursdays")
    gm.page.keyboard.press("Enter")
    expect(gm.page.get_by_role("heading", name="Thursdays")).to_be_visible()
    expect(gm.page.get_by_label("Critical hits")).to_be_checked()
