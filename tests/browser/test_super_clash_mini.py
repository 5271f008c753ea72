"""An evening of Super Clash Mini, with a GM and two players on phones."""

from playwright.sync_api import expect


def pick(person, picker, name):
    person.sheet.locator(f".picker.{picker} summary").click()
    person.act(person.sheet.locator(f".picker.{picker}").get_by_role("button", name=name))


def give_turn(gm, name):
    """The order is random, so the GM moves on until it is their turn."""
    while (active := gm.page.locator(".whose b").inner_text()) != name:
        gm.act(gm.button("Next turn"))
        expect(gm.page.locator(".whose b")).not_to_have_text(active)
    expect(gm.sheet.locator("h2")).to_have_text(name)


def test_an_issue_from_origin_story_to_spending_xp(gm, visitor):
    gm.new_table("super-clash-mini")
    link = gm.invite_link()
    ana = visitor(phone=True).join(link, "Ana")
    ben = visitor(phone=True, color_scheme="dark").join(link, "Ben")

    ana.button("Make my own").click()
    ana.page.get_by_label("Hero name").fill("Zigzag")  # which no random hero is called
    ana.page.get_by_label("Force 3 Grace 2 Brain 1").check()
    ana.page.get_by_label("First power").fill("Lightning")
    ana.page.get_by_label("Second power").fill("Flight")
    ana.inspect("clash-create")
    ana.act(ana.button("Suit up!"))
    expect(ana.sheet).to_contain_text("Waiting for the GM’s approval")
    ben.act(ben.button("Random character", exact=True))
    expect(gm.page.locator(".part-approvals li")).to_have_count(4)
    gm.inspect("clash-approvals")
    gm.act(gm.button("Approve all"))
    sidekick = ben.sheet.locator("h2").text_content()

    # Stat 2 with a power: 29/32 and 9/16.
    ana.sheet.locator("[data-look=stat].grace").click()
    expect(ana.button("Hard task")).to_contain_text("91%")
    expect(ana.button("Extremely hard")).to_contain_text("56%")
    ana.use_real_dice()
    ana.act(ana.button("Extremely hard"))
    ana.type_dice(4, 1, 7)
    expect(gm.log).to_contain_text("Zigzag pulls off an extremely hard task with Lightning!")

    gm.page.get_by_text("Give this issue a title").click()
    gm.page.get_by_label("Title", exact=True).fill("The Doorway of Doom")
    gm.act(gm.page.locator(".cover").get_by_role("button", name="Save"))
    gm.page.locator(".cover summary").click()
    gm.button("Add foes").click()
    gm.act(gm.button("Bruiser"))
    gm.act(gm.button("Start the fight"))

    give_turn(gm, sidekick)
    pick(ben, "assist", "Zigzag")
    expect(ana.sheet).to_contain_text("Force 3d6 + Lightning d8 + advantage d8")
    give_turn(gm, "Zigzag")
    ana.sheet.locator(".attack summary").click()
    expect(ana.sheet.locator(".attack button", has_text="Bruiser")).to_have_text("Bruiser")
    ana.inspect("clash-turn")
    ana.act(ana.sheet.locator(".attack button", has_text="Bruiser"))
    ana.type_dice(6, 6, 6, 8, 8)
    expect(ben.page.locator(".splash")).to_contain_text("Zigzag hits Bruiser with Lightning.")
    expect(gm.row("Bruiser")).to_contain_text("Force 1")
    ben.inspect("clash-dark")

    give_turn(gm, "Bruiser")
    gm.use_real_dice()
    pick(gm, "attack", "Zigzag")
    gm.type_dice(5)
    defend = ana.page.locator(".prompt-defend")
    expect(defend).to_contain_text("You need 2 successes")
    expect(defend.locator(".grace")).to_contain_text("56%")
    ana.inspect("clash-defend")
    gm.sheet.locator(".attack summary").click()
    gm.page.emulate_media(color_scheme="dark")
    gm.inspect("clash-gm")
    ana.act(defend.locator(".grace"))
    ana.type_dice(1, 2, 8)
    ana.act(ana.page.locator(".prompt-wound .grace"))
    expect(ana.sheet.locator("[data-look=stat].grace")).to_contain_text("1 of 2")

    gm.page.get_by_label("Damage to Bruiser").fill("1")
    gm.page.keyboard.press("Enter")
    expect(ben.log).to_contain_text("Bruiser is knocked out!")
    gm.act(gm.button("Undo"))
    expect(gm.row("Bruiser")).to_contain_text("Force 1")
    gm.act(gm.button("End the fight"))
    ana.act(ana.button("Rest for five minutes"))
    expect(ana.sheet.locator("[data-look=stat].grace")).not_to_contain_text("of")

    gm.act(gm.button("End the issue"))
    expect(ana.page.locator(".issue")).to_contain_text("#2")
    ana.sheet.get_by_text("Spend XP").click()
    ana.button("Get it for 2 XP").scroll_into_view_if_needed()
    ana.inspect("clash-xp")
    ana.act(ana.sheet.locator(".part-growth .brain"))
    expect(gm.row("Zigzag")).to_contain_text("Brain 2")
    expect(ana.sheet.locator(".xp")).to_have_text("0 XP")

    gm.row("Zigzag").locator(".who").click()
    expect(gm.sheet.locator("h2")).to_have_text("Zigzag")
    gm.sheet.get_by_text("Edit stats and powers").click()
    gm.page.get_by_label("Power 2").fill("")
    gm.page.get_by_label("New power").fill("Magnetism")
    gm.act(gm.button("Save powers"))
    expect(ana.sheet.locator(".bonuses > button")).to_have_text(
        ["Lightning", "Magnetism", "Advantage"]
    )

    ana.page.goto(ana.page.locator("a", has_text="Rules").get_attribute("href"))
    expect(ana.page.locator("article")).to_contain_text("fletchergames")
    ana.inspect("clash-rules")


def test_a_secret_task_with_a_modifier(gm, visitor):
    gm.new_table("super-clash-mini")
    link = gm.invite_link()
    ana, ben = (visitor(phone=True).join(link, name) for name in ("Ana", "Ben"))
    ana.act(ana.button("Random character", exact=True))
    ana.button("Modifier up").click()
    expect(ana.sheet).to_contain_text("+ situation 1d6")
    ana.button("In secret").click()
    expect(ana.button("In secret")).to_have_attribute("aria-pressed", "true")
    ana.inspect("clash-secret")
    ana.act(ana.button("Hard task"))
    expect(gm.log).to_contain_text("+ situation 1d6")
    expect(ana.button("In secret")).to_have_attribute("aria-pressed", "false")
    ana.act(ana.button("Extremely hard"))
    expect(ben.log).to_contain_text("an extremely hard task")
    expect(ben.log).not_to_contain_text("a hard task")
