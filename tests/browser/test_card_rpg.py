"""An evening of the card RPG, with a GM at a laptop and two players on phones."""

from playwright.sync_api import expect

from tests.browser.people import PHONE


def in_hand(person, name):
    return person.sheet.locator(".hand .small-card", has_text=name)


def read(person, name):
    in_hand(person, name).click()
    return person.page.locator("dialog[open]")


def play(person, name, way):
    person.act(read(person, name).get_by_role("button", name=way))
    expect(person.page.locator("dialog[open]")).to_have_count(0)


def pick(person, title):
    person.page.locator(".picker > summary", has_text=title).click()
    return person.page.locator(".picker[open]")


def make(player, name, profession, heritage=""):
    player.button("Make my own").click()
    form = player.page.locator(".creating")
    form.get_by_label(profession).check()
    form.get_by_label("Heritage").select_option(heritage)
    form.get_by_label("Name", exact=True).fill(name)
    return player.button("Deal my hand")


def test_an_evening(gm, visitor):
    gm.new_table("card-rpg")
    link = gm.invite_link()
    ana = visitor(phone=True).join(link, "Ana")
    ben = visitor(phone=True, color_scheme="dark").join(link, "Ben")
    ana.act(make(ana, "Bryn", "Fighter", "Elf"))
    deal = make(ben, "Tansy", "Trapper")
    ben.page.get_by_label("Your animal").fill("Button")
    ben.inspect("card-rpg-create")
    ben.act(deal)
    expect(in_hand(ana, "Blademaster")).to_be_visible()
    ana.use_real_dice()
    ben.use_real_dice()
    ana.inspect("card-rpg-hand")

    # Everyone climbs. Tansy fails, and then follows the fighter's lead.
    calling = pick(gm, "Call for a roll")
    gm.inspect("card-rpg-calling")
    gm.act(calling.get_by_role("button", name="Climb"))
    expect(ana.page.locator(".big-roll")).to_contain_text("67%")
    ana.inspect("card-rpg-called")
    for player, faces in ((ana, (2, 7)), (ben, (1,))):
        player.act(player.page.locator(".big-roll"))
        player.type_dice(*faces)
    expect(gm.page.locator(".failure-row")).to_contain_text("Tansy failed Climb")
    play(ana, "Leadership", "Play")
    ben.act(ben.button("Use Bryn’s roll of 7"))
    expect(gm.page.locator(".failure-row")).to_have_count(0)

    # A miss against the witch lights up Blademaster, which she resists.
    gm.button("Add foes").click()
    gm.act(gm.button("Swamp witch"))
    attack = ana.page.locator(".part-attacks").get_by_role("button", name="Swamp witch")
    expect(attack).not_to_contain_text("%")
    ana.act(attack)
    ana.type_dice(1, 2, 3)
    expect(in_hand(ana, "Blademaster")).to_contain_text("Can rescue")
    ana.page.locator(".rescuer").scroll_into_view_if_needed()
    ana.inspect("card-rpg-rescue")
    ana.act(ana.button("Play Blademaster"))
    expect(gm.page.locator(".prompt-ruling")).to_contain_text("No foe is too great")
    gm.inspect("card-rpg-ruling")
    gm.act(gm.button("Play Resistance"))
    expect(in_hand(ana, "Blademaster")).to_contain_text("Spent")
    expect(gm.page.locator(".failure-row")).to_contain_text("Bryn failed Violence")
    gm.act(gm.button("No card"))
    assert not any("No foe is too great" in message for message in ana.received)

    # The trapper's animal joins in, and she is cursed for a miss of her own.
    play(ben, "Animal Buddy", "Join the fighting")
    expect(ben.sheet).to_contain_text("Attack with Button")
    ben.act(ben.page.locator(".part-attacks button").first)
    ben.type_dice(1)
    curse = pick(gm, "Other").get_by_role("button", name="Curse")
    gm.inspect("card-rpg-consequence")
    gm.act(curse)
    expect(in_hand(ben, "Curse")).to_be_visible()
    play(ben, "Magical Herbs", "On yourself")
    expect(in_hand(ben, "Curse")).to_have_count(0)
    poison = read(ben, "Poison")
    poison.get_by_label("Paralysis").check()
    ben.inspect("card-rpg-reading")
    ben.act(poison.get_by_role("button", name="On Swamp witch"))
    gm.act(gm.button("It ends the foe"))
    expect(gm.row("Swamp witch")).to_contain_text("beaten")

    # The treasure is a card of the GM's own, which changes hands.
    gm.button("Own cards").click()
    gm.page.get_by_label("Card’s name").fill("Toad Ring")
    gm.page.get_by_label("What the card says").fill("Add a d8 to Swim.")
    gm.page.locator(".fold", has_text="Adds a die to").locator("summary").click()
    gm.page.locator('[name="boosts[]"][value="swim"]').check()
    gm.inspect("card-rpg-own-card")
    gm.act(gm.button("Save the card"))
    gm.page.get_by_label("Card to edit").select_option("Toad Ring")
    expect(gm.button("Delete it")).to_be_visible()
    gm.page.get_by_label("Card’s name").fill("Frog <b> Ring")
    gm.act(gm.button("Save the card"))
    expect(gm.page.get_by_role("option", name="Toad Ring")).to_have_count(0)
    gm.button("Own cards").click()
    gm.act(pick(gm, "Deal an item").get_by_role("button", name="Frog <b> Ring"))
    ring = read(ana, "Frog <b> Ring")
    ring.get_by_text("Give it to a friend").click()
    ana.act(ring.get_by_role("button", name="Tansy"))
    expect(ben.page.locator(".skill", has_text="Swim")).to_contain_text("67%")

    gm.button("Own dice").click()
    gm.page.locator('[data-look="keep-profession"]').select_option("fighter")
    gm.page.locator('[id^="dice-of-fighter"]').get_by_label("Pick Locks").fill("d8")
    gm.act(gm.button("Save the dice"))
    gm.inspect("card-rpg-own-dice")
    locks = ana.page.locator(".skill", has_text="Pick Locks")
    expect(locks).to_contain_text("50%")
    locks.scroll_into_view_if_needed()
    ana.inspect("card-rpg-skills")

    gm.button("Pile 5").click()
    expect(gm.page.locator(".part-pile .small-card")).to_have_count(5)
    gm.inspect("card-rpg-pile")
    gm.act(pick(gm, "End the scene").get_by_role("button", name="End the adventure"))
    for player in (ana, ben):
        expect(player.sheet.locator(".spent")).to_have_count(0)


def test_the_demo_a_foe_and_the_rules_read_well(gm, visitor):
    gm.new_table("card-rpg", demo=True)
    gm.inspect("card-rpg-demo")
    gm.row("Troll").locator(".who").click()
    gm.act(gm.button("Count a success"))
    expect(gm.row("Troll")).to_contain_text("3/4")
    gm.inspect("card-rpg-foe")
    gm.row("Willow").locator(".who").click()
    expect(read(gm, "Become Bird")).to_contain_text("d4 for a wren")
    gm.inspect("card-rpg-gm-reading")
    gm.page.keyboard.press("Escape")
    gm.button("Pick Locks No dice").click()
    gm.act(gm.toast.get_by_role("button", name="Override"))
    expect(gm.log).to_contain_text("at Pick Locks")
    gm.button("Own dice").click()
    gm.page.get_by_role("link", name="Print this table’s cards").click()
    expect(gm.page.get_by_role("link", name="Back to the table")).to_be_visible()
    expect(gm.page.locator("#sheet .paper-to-come")).to_have_count(0)
    gm.inspect("card-rpg-table-deck")

    reader = visitor(phone=True)
    reader.page.goto("/games/card-rpg/")
    reader.page.locator("summary", has_text="Rogue").click()
    reader.page.get_by_role("heading", name="Master Thief").scroll_into_view_if_needed()
    reader.inspect("card-rpg-rules")


def test_a_gm_on_a_phone_aims_an_arrow_storm(gm):
    gm.new_table("card-rpg", demo=True)
    gm.page.set_viewport_size(PHONE)
    gm.act(gm.button("Withdraw the call"))
    gm.show("roster")
    gm.row("Pip").locator(".who").click()
    gm.page.get_by_text("Change the profession").click()
    gm.sheet.get_by_label("Profession").select_option("hunter")
    gm.act(gm.sheet.get_by_role("button", name="Save", exact=True))
    storm = read(gm, "Arrow Storm")
    expect(storm.locator("option:checked").first).to_have_text("Troll · 70%")
    storm.get_by_role("button", name="Modifier up").click()
    expect(storm.locator("option:checked").first).to_have_text("Troll · 75%")
    storm.locator(".shot select").nth(1).select_option(label="No more shots")
    expect(storm.locator(".shot").nth(2)).to_be_hidden()
    gm.inspect("card-rpg-arrow-storm")
    gm.act(storm.get_by_role("button", name="Play", exact=True))
    expect(gm.log).to_contain_text("Arrow Storm on Troll.")
    pick(gm, "Call for a roll")
    gm.inspect("card-rpg-gm-phone")
