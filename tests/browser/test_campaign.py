from playwright.sync_api import expect


def from_the_menu(person, name):
    person.page.locator(".menu > summary").click()
    person.button(name).click()
    return person.page.locator("dialog[open]")


def test_a_hireling_fights_the_hoard_is_split_and_the_next_night_remembers(gm, visitor):
    gm.new_table("d20-basic")
    ana = visitor(phone=True).join(gm.invite_link(), "Ana")
    ana.act(ana.button("Random character").first)

    hiring = from_the_menu(gm, "Add a hireling")
    hiring.get_by_label("Name").fill("Tam")
    gm.act(hiring.get_by_role("button", name="Hire"))
    clocks = from_the_menu(gm, "Counters and clocks")
    clocks.get_by_text("New clock").click()
    form = clocks.locator("#new-clock")
    form.get_by_label("Name").fill("The ritual")
    form.get_by_label("Moves").select_option("round")
    gm.inspect("clocks")
    gm.act(form.get_by_role("button", name="Add the clock"))

    gm.act(gm.button("Start the fight"))
    for _ in range(2):  # one turn is the hireling's
        ana.act(ana.button("End turn"))
    expect(ana.page.locator("#glance")).to_contain_text("The ritual1 of 6")
    gm.act(gm.button("End the fight"))

    stash = from_the_menu(gm, "The party’s stash")
    stash.locator("#stash-found [name=money]").fill("300")
    gm.act(stash.get_by_role("button", name="To the stash"))
    gm.page.keyboard.press("Escape")
    stash = from_the_menu(ana, "The party’s stash")
    expect(stash).to_contain_text("300 sp")
    ana.inspect("stash")
    ana.act(stash.get_by_role("button", name="Split: 300 sp each"))
    expect(stash).to_contain_text("The stash is empty.")
    ana.page.keyboard.press("Escape")

    gm.button("Story", exact=True).click()
    gm.page.get_by_label("What happened").fill("Tam held the door.")
    gm.act(gm.button("Tell", exact=True))
    gm.button("Night", exact=True).click()
    gm.button("That was night 1").click()
    gm.page.get_by_text("Edit the recap").click()
    recap = gm.page.get_by_label("The recap that everyone reads")
    expect(recap).to_contain_text("Tam held the door.")
    recap.fill("We **lived**.")
    gm.button("Save the recap").click()
    expect(gm.page.locator(".recap.written")).to_have_text("We lived.")
    gm.button("Start a night").click()
    expect(ana.page.locator("#last-time")).to_contain_text("We lived.")
    ana.inspect("last-time")
    gm.page.keyboard.press("Escape")
    gm.button("Play on").click()
    expect(ana.page.locator("#last-time")).to_have_count(0)
