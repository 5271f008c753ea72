"""A whole evening: make a party, shop, fight, drop, be saved, rest, level up and print."""

from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

SEVEN_ROLLS = [(4, 4, 4), (4, 4, 5), (4, 4, 4), (3, 3, 3), (3, 3, 4), (2, 3, 3), (1, 1, 2)]


def stat(person, label):
    return person.sheet.locator(".stat", has_text=label).locator("b")


def hp(person):
    return person.sheet.locator(".vitality p")


def attack(person, weapon, target):
    picker = person.page.locator(".picker", has_text=weapon)
    picker.locator("summary").click()
    person.act(picker.get_by_role("button", name=target))


def make_brakka(ana):
    """From 13, 12, 12, 10, 9 and 8: STR 12 + 2, DEX 13 and CON 12."""
    ana.use_real_dice()
    ana.button("Make my own").click()
    ana.page.get_by_role("dialog").get_by_label("Name").fill("Brakka")
    ana.inspect("d20-new-character")
    ana.button("Roll the scores").click()
    expect(ana.page.locator(".prompt-dice")).to_have_count(7)
    ana.inspect("d20-real-dice")
    for faces in SEVEN_ROLLS:
        ana.type_dice(*faces)
    expect(ana.sheet).to_contain_text("13, 12, 12, 10, 9, 8, and a 4 that is thrown away")
    ana.button("Strength").click()
    expect(ana.sheet).to_contain_text("Now tap the score to swap it with")
    ana.act(ana.button("Dexterity"))
    expect(ana.button("Strength")).to_contain_text("14")
    ana.inspect("d20-scores")

    shop = ana.page.locator(".goods")
    for good, left in (("Light weapon", 40), ("Heavy armor", 0)):
        ana.act(shop.get_by_role("button", name=good))
        expect(ana.page.locator(".purse")).to_contain_text(f"{left} sp left")
    shop.get_by_role("button", name="Shield").click(force=True)
    expect(ana.toast).to_contain_text("no silver")
    ana.act(ana.button("Return Heavy armor"))
    for good in ("Light armor", "Shield", "Potion"):
        ana.act(shop.get_by_role("button", name=good))
    expect(ana.page.locator(".purse")).to_contain_text("7 sp left")
    ana.button("More for Light weapon").click()
    ana.page.get_by_label("Call it").fill("Grandmother’s mace")
    ana.inspect("d20-shop")
    ana.act(ana.page.locator(".gear").get_by_role("button", name="Rename"))
    ana.act(ana.button("Ready to play"))
    expect(ana.sheet.get_by_role("heading", name="Brakka")).to_be_in_viewport()
    expect(stat(ana, "Defense")).to_have_text("14")  # 10 + level 1 + DEX 1 + armor 1 + shield 1
    expect(hp(ana)).to_contain_text("5 / 5")


def test_an_evening(gm, visitor):
    gm.inspect("home")
    gm.new_table("d20-basic")
    gm.inspect("d20-empty-table")
    link = gm.invite_link()
    ana = visitor(phone=True).join(link, "Ana")
    ben = visitor(phone=True, color_scheme="dark").join(link, "Ben")
    ben.inspect("d20-welcome")
    make_brakka(ana)
    ben.act(ben.button("Random character", exact=True))
    ben.sheet.get_by_text("Print, rename, archive").click()
    ben.sheet.get_by_label("Name", exact=True).fill("Pell")
    ben.act(ben.sheet.get_by_role("button", name="Rename"))
    expect(gm.row("Pell")).to_be_visible()
    ben.use_real_dice()

    # A check, with its chance beforehand and its arithmetic afterwards.
    ana.page.get_by_label("Check against").select_option("15")
    ana.button("Modifier up").click()
    expect(ana.button("Strength")).to_contain_text("50%")  # 11 or more, with +3 and +1
    ana.button("Strength").click()
    ana.type_dice(11)
    expect(gm.log).to_contain_text("11 + level 1 + STR 2 + situation 1 =15")
    ana.button("In secret").click()
    ana.button("Charisma").click()
    ana.type_dice(1)
    expect(gm.log).to_contain_text("fails at Charisma against 10 (Average), in secret.")

    gm.page.keyboard.press("f")
    dialog = gm.page.get_by_role("dialog")
    dialog.get_by_label("Who", exact=True).fill("2 cultists")
    for label, value in (("HP", "4"), ("Defense", "12"), ("Attack", "2")):
        dialog.get_by_label(label).fill(value)
    gm.inspect("d20-add-foes")
    gm.act(dialog.get_by_role("button", name="Add", exact=True))
    gm.button("Add foes").click()
    dialog.get_by_label("Hidden").check()
    gm.act(dialog.get_by_role("button", name="Ogre"))

    gm.use_real_dice()
    gm.button("Start the fight").click()
    ana.type_dice(20)
    ben.type_dice(1)
    for face in (16, 12, 17):  # Cultist 1, Cultist 2, the hidden Ogre (+2)
        gm.type_dice(face)
    expect(gm.page.locator(".row b")).to_have_text(
        ["Brakka", "Ogre", "Cultist 1", "Cultist 2", "Pell"]
    )
    expect(ana.page.locator(".bar")).to_contain_text("Your turn")
    ana.page.locator(".picker summary").first.click()
    ana.inspect("d20-your-turn")
    ana.act(ana.page.locator(".picker").first.get_by_role("button", name="Cultist 2"))
    ana.type_dice(9)  # with +3, equal to Defense
    ana.type_dice(3)
    expect(gm.row("Cultist 2")).to_contain_text("1/4")
    ben.show("roster")
    expect(ben.row("Cultist 2")).to_contain_text("badly hurt")
    ben.inspect("d20-roster")
    expect(ana.sheet).to_contain_text("has used this turn’s major action")
    ana.button("End turn").dblclick()

    # The Ogre's turn is the GM's secret.
    expect(gm.page.locator(".row.active")).to_contain_text("Ogre")
    expect(ben.page.locator(".row.active")).to_contain_text("Cultist 1")
    gm.page.keyboard.press("n")
    expect(gm.sheet.locator("h2")).to_have_text("Cultist 1")
    gm.page.locator(".picker summary").first.click()
    expect(gm.sheet.get_by_role("button", name="Brakka")).to_contain_text("45%")
    gm.inspect("d20-gm-fight")
    gm.act(gm.sheet.get_by_role("button", name="Brakka"))
    gm.type_dice(20)
    gm.type_dice(6)
    expect(hp(ana)).to_contain_text("-1 / 5")
    expect(ana.sheet).to_contain_text("Dying")
    ana.inspect("d20-dying")

    gm.row("Cultist 2").get_by_label("Damage").fill("1")
    gm.page.keyboard.press("Enter")
    expect(gm.row("Cultist 2")).to_contain_text("out")
    gm.page.keyboard.press("u")
    expect(gm.row("Cultist 2")).to_contain_text("1/4")
    gm.page.keyboard.press("y")
    gm.act(gm.button("Clear the defeated"))
    gm.act(gm.button("Next turn"))
    expect(ben.page.locator(".bar")).to_contain_text("Your turn")
    ben.act(ben.button("End turn"))
    ana.type_dice(7)  # her dying roll
    expect(hp(ana)).to_contain_text("-2 / 5")

    gm.button("End the fight").click()
    expect(gm.page.locator(".prompt")).to_contain_text("Brakka is still dying")
    gm.act(gm.button("Play on"))
    gm.row("Pell").get_by_role("button").click()
    gm.act(gm.button("Make it their turn"))
    ben.button("Help Brakka").click()
    ben.type_dice(20)
    expect(ana.sheet.locator(".health")).to_have_text("stable")
    gm.act(gm.button("End the fight"))

    gm.act(gm.button("The party rests"))
    expect(hp(ana)).to_contain_text("-1 / 5")
    gm.act(gm.button("The party gains a level"))
    expect(hp(ana)).to_contain_text("4 / 10")
    ana.button("Drink potion").click()
    ana.type_dice(4)
    expect(hp(ana)).to_contain_text("8 / 10")

    ana.sheet.locator("summary", has_text="Notes").first.click()
    ana.sheet.get_by_text("Write notes").click()
    ana.sheet.get_by_label("Notes", exact=True).fill("Owes Pell a **life**.")
    ana.sheet.get_by_role("button", name="Save").click()
    expect(ana.sheet.locator(".note strong")).to_have_text("life")
    ana.show("log")
    ana.inspect("d20-log")
    ana.show("sheet")
    ana.sheet.get_by_text("Print, rename, archive").click()
    ana.page.get_by_role("link", name="Character’s page").click()
    ana.connected()
    ana.inspect("d20-character-page")
    address = ana.page.get_by_role("link", name="PDF sheet").first.get_attribute("href")
    content = ana.page.evaluate("async url => [...await (await fetch(url)).bytes()]", address)
    [page] = PdfReader(BytesIO(bytes(content))).pages
    assert "Brakka" in page.extract_text() and "Grandmother’s mace" in page.extract_text()
    assert not any("Charisma check" in message for message in ben.received)
    assert not any("Ogre" in message for message in ana.received + ben.received)
