"""An evening of Deeds & Doers, with a GM and two players on phones."""

from playwright.sync_api import expect

ANSWERS = ["fairy tales", "a drowned abbey", "two villagers", "to bring back the bell"]


def test_a_chapter_from_the_four_answers_to_its_epilogue(gm, visitor):
    gm.new_table("deeds-and-doers")
    link = gm.invite_link()
    ana = visitor(phone=True).join(link, "Ana")
    ben = visitor(phone=True, color_scheme="dark").join(link, "Ben")

    gm.inspect("deeds-set-up")
    for box, answer in zip(gm.page.locator(".questions input").all(), ANSWERS, strict=True):
        box.fill(answer)
    gm.act(gm.button("Set it down"))
    expect(ana.page.locator(".answers dd")).to_have_text(ANSWERS)

    ana.button("Make my own").click()
    dialog = ana.page.locator("#new-character")
    dialog.get_by_label("Name").fill("Maud")
    dialog.get_by_label("Description").fill("A bell-ringer who counts every stair.")
    dialog.get_by_label("Belongings").fill("a coil of rope\na lantern")
    ana.act(ana.button("Enter the tale"))
    ben.act(ben.button("Random character", exact=True))

    call = gm.page.locator(".part-call")
    expect(call.locator("button.primary")).to_have_count(2)
    call.get_by_label("The risk").fill("a long fall")
    call.get_by_label("The deed (optional)").fill("leap the broken stair")
    call.get_by_label("Dice", exact=True).fill("2d6")
    call.get_by_label("Make these the table’s dice").check()
    gm.act(call.get_by_role("button", name="Maud", exact=True))
    expect(ana.button("Dare it")).to_contain_text("2 to 12, 7 on average")
    expect(ben.page.locator(".waiting")).to_contain_text("Waiting for Ana")
    ana.inspect("deeds-dare")
    ana.use_real_dice()
    ana.act(ana.button("Dare it"))
    ana.type_dice(2, 3)

    gm.page.get_by_label("What came of it").fill("She caught the far ledge with her knee")
    gm.page.get_by_label("Injury or condition").fill("limping")
    gm.inspect("deeds-outcome")
    gm.act(gm.button("Record"))
    expect(ben.page.locator(".passage")).to_contain_text(
        "Maud dared a deed: leap the broken stair. The risk: a long fall. "
        "5 She caught the far ledge"
    )
    expect(ana.sheet.locator(".conditions")).to_have_text("limping")

    ana.sheet.locator("summary", has_text="a coil of rope").click()
    ana.inspect("deeds-sheet")
    ana.act(ana.button("Give to"))
    expect(ben.sheet.locator(".belongings li").last).to_contain_text("a coil of rope")
    ben.page.get_by_label("A passage for the chronicle").fill("Below, the bell began to ring.")
    ben.act(ben.button("Write", exact=True))
    expect(ben.page.locator(".passage")).to_have_count(2)
    ben.inspect("deeds-dark")

    # The table now has its dice, so a call needs only a risk.
    call.get_by_label("The risk").fill("the rising tide")
    gm.inspect("deeds-gm")
    gm.act(call.get_by_role("button", name="Everyone"))
    ana.act(ana.button("Leave it undone"))
    ben.act(ben.button("Dare it: roll 2d6"))
    gm.page.get_by_label("What came of it").fill("The bell came up on a rope")
    gm.page.keyboard.press("Enter")
    expect(ana.page.get_by_text("1 earlier passage")).to_be_visible()

    gm.row("Maud").get_by_role("button").click()
    expect(gm.sheet.get_by_role("heading", name="Maud")).to_be_in_viewport()

    gm.page.get_by_text("Change the answers or close the chapter").click()
    gm.page.get_by_label("Epilogue").fill("It has rung flat ever since")
    gm.act(gm.button("Close the chapter", exact=True))
    expect(ana.log).to_contain_text("It has rung flat ever since. Here ends chapter 1.")
    expect(ana.page.get_by_role("heading", name="Chapter 2")).to_be_visible()

    ana.page.goto(ana.page.locator("a", has_text="Rules").get_attribute("href"))
    expect(ana.page.locator("article")).to_contain_text("not the published rules")
    ana.inspect("deeds-rules")
