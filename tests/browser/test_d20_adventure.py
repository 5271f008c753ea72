"""An evening of the D20 adventure game: a GM at a laptop and two players on phones."""

from playwright.sync_api import expect

from tests.browser.people import PHONE


def begin_character(player, name, way, *faces):
    player.page.locator('.sheet [data-open="new-character"]').click()
    dialog = player.page.locator("#new-character")
    dialog.get_by_label("Name", exact=True).fill(name)
    if way == "Roll three dice":
        player.inspect("adventure-create")
    player.act(dialog.get_by_role("button", name=way))
    for handful in faces:
        player.type_dice(*handful)
    expect(player.sheet).to_contain_text("Lower is better")


def unfold(person, title):
    fold = person.sheet.locator("details.fold", has=person.page.locator("summary", has_text=title))
    fold.locator("summary").click()
    return fold


def aim(person, deed, target, face):
    picker = person.sheet.locator(".picker", has_text=deed)
    picker.locator("summary").click()
    person.act(picker.get_by_role("button", name=target))
    person.type_dice(face)


def next_turn(person):
    person.act(person.page.locator('[data-act="next-turn"]:visible').first)


def test_an_evening(gm, visitor):
    gm.new_table("d20-adventure")
    link = gm.invite_link()
    ansa = visitor(phone=True).join(link, "Maya")
    berrin = visitor(phone=True, color_scheme="dark").join(link, "Tom")
    for person in (gm, ansa, berrin):
        person.use_real_dice()

    # Ansa rolls her numbers and puts the lowest die on Fighting.
    begin_character(ansa, "Ansa", "Roll three dice", (1, 1), (5, 3, 6))
    fighting = ansa.sheet.get_by_role("group", name="Fighting")
    ansa.act(fighting.get_by_role("button", name="9+ 60%"))
    expect(fighting.get_by_role("button", pressed=True)).to_contain_text("9+")
    ansa.inspect("adventure-place-dice")
    unfold(ansa, "Gear").get_by_label("Item").fill("Sword")
    ansa.act(ansa.button("Add gear"))
    ansa.act(ansa.button("Ready to play"))

    # Berrin moves two points from Magic to Fighting, and learns a spell.
    begin_character(berrin, "Berrin", "Share 11 points", (3, 3))
    for roll, button, number in [
        ("Magic", "Fewer", "9+"),
        ("Magic", "Fewer", "8+"),
        ("Fighting", "More", "10+"),
        ("Fighting", "More", "11+"),
    ]:
        row = berrin.sheet.get_by_role("group", name=roll)
        row.get_by_role("button", name=button).click()
        expect(row.locator(".goal")).to_have_text(number)
    expect(berrin.button("Ready to play")).to_be_visible()
    berrin.inspect("adventure-place-points")
    book = unfold(berrin, "Spells")
    book.get_by_label("New spell").fill("Ember")
    book.get_by_label("Harder by").fill("2")
    book.get_by_label("Harm").select_option("war")
    berrin.act(berrin.button("Learn it"))
    berrin.act(berrin.button("Ready to play"))

    # The GM charges him for it, and calls for a test.
    gm.row("Berrin").locator(".who").click()
    expect(gm.sheet.get_by_role("heading", name="Berrin")).to_be_visible()
    unfold(gm, "price of magic").get_by_label("Magic costs HP").fill("2")
    gm.act(gm.button("Set the price"))
    expect(berrin.sheet.locator(".vitality")).to_contain_text("10 / 10")
    gm.inspect("adventure-gm-tools")
    gm.button("Ask all").click()
    call = gm.page.locator("#call")
    call.get_by_label("Challenge").fill("2")
    call.get_by_label("Ansa").check()
    gm.inspect("adventure-call")
    gm.act(call.get_by_role("button", name="Skill"))
    expect(ansa.button("Roll the test")).to_contain_text("13+ 40%")
    ansa.act(ansa.button("Roll the test"))
    ansa.type_dice(13)
    expect(gm.log).to_contain_text("Ansa passes a Skill test.")
    ansa.button("Harder").click()
    expect(ansa.sheet.locator(".stone").first).to_contain_text("10+55%")
    ansa.inspect("adventure-sheet")
    ansa.button("Easier").click()

    # A fight: Ansa (9+), the man-at-arms (10+, challenge 1, 10 HP), Berrin (11+).
    gm.button("Add foes").first.click()
    gm.inspect("adventure-add-foes")
    gm.act(gm.button("Man-at-arms"))
    gm.act(gm.page.locator('[data-act="start-fight"]'))
    expect(ansa.sheet.locator(".picker.ready")).to_be_visible()
    aim(ansa, "Sword", "Man-at-arms", 10)
    gm.act(gm.button("Proof"))
    expect(gm.page.locator(".part-hit .die")).to_have_text("d6")
    next_turn(ansa)
    expect(gm.sheet.get_by_role("heading", name="Man-at-arms")).to_be_visible()
    aim(gm, "Sword", "Ansa", 15)
    expect(gm.button("Allow a save")).to_be_visible()
    gm.sheet.locator(".picker summary").first.click()
    gm.inspect("adventure-gm-fight")
    gm.act(gm.button("Allow a save"))
    expect(ansa.button("Roll to save")).to_contain_text("before its challenge")
    ansa.inspect("adventure-save")
    ansa.act(ansa.button("Roll to save"))
    ansa.type_dice(9)
    expect(gm.log).to_contain_text("Ansa fails to save.")
    next_turn(gm)
    expect(berrin.sheet.locator(".picker.ready")).to_be_visible()
    aim(berrin, "Ember", "Man-at-arms", 1)
    gm.page.get_by_label("Your own words").fill("Smells of smoke")
    gm.page.keyboard.press("Enter")  # which kind it is has yet to be said
    gm.page.get_by_role("radio", name="A side effect").check()
    gm.inspect("adventure-mishap")
    gm.act(gm.button("Let it happen"))
    expect(berrin.sheet).to_contain_text("Smells of smoke")
    berrin.sheet.locator(".picker summary", has_text="Ember").click()
    berrin.inspect("adventure-caster")

    # Nobody is hurt until the round ends.
    expect(gm.row("Ansa")).to_contain_text("8/8")
    next_turn(berrin)
    ansa.type_dice(6)
    gm.type_dice(8)
    expect(gm.row("Man-at-arms")).to_contain_text("4/10")
    expect(ansa.sheet).to_contain_text("No HP left.")

    # She fights on and fells him, but his last hit lands too.
    aim(ansa, "Sword", "Man-at-arms", 20)
    next_turn(ansa)
    expect(gm.sheet.get_by_role("heading", name="Man-at-arms")).to_be_visible()
    aim(gm, "Sword", "Ansa", 10)
    gm.act(gm.page.locator('[data-act="end-fight"]'))
    ansa.type_dice(4)
    gm.type_dice(1)
    expect(gm.row("Man-at-arms")).to_contain_text("defeated")
    gm.page.get_by_label("Or in your own words").fill("A broken wrist")
    gm.inspect("adventure-consequence")
    gm.act(gm.button("Write it on the sheet"))
    expect(ansa.sheet).to_contain_text("A broken wrist")

    gm.act(gm.button("The party rests"))
    gm.act(gm.button("The party gains a level"))
    expect(ansa.sheet).to_contain_text("Level 1")
    expect(ansa.sheet.locator(".vitality")).to_contain_text("8 / 8")
    expect(gm.log).to_contain_text("Fighting 9 + challenge 1")
    assert not any("+ challenge 1" in str(message) for message in ansa.received)

    gm.button("Mishap lists").click()
    gm.page.get_by_label("Twists").fill("It rains frogs")
    gm.act(gm.button("Save the twists"))
    expect(gm.page.locator("#list-twist .house")).to_have_count(0)
    gm.inspect("adventure-lists")


def test_the_rules_mark_what_is_ours_and_credit_the_author(visitor):
    reader = visitor(phone=True)
    reader.page.goto("/games/d20-adventure/")
    for words in ("lower is better", "Our ruling", "Made up by gmtools", "rpg-tinker.blogspot.com"):
        expect(reader.page.locator("body")).to_contain_text(words)
    reader.inspect("adventure-rules")


def test_a_long_round_fits_a_gms_phone(gm):
    gm.page.set_viewport_size(PHONE)
    gm.new_table("d20-adventure", demo=True)
    gm.show("roster")
    gm.row("Hornet swarm").locator(".who").click()
    for count in range(1, 5):
        gm.sheet.locator(".picker summary", has_text="Stings").click()
        gm.act(gm.sheet.locator(".picker .targets button").first)
        expect(gm.page.locator(".part-hit")).to_have_count(count)
    gm.inspect("adventure-gm-phone")
    gm.act(gm.button("Cancel this hit").first)
    expect(gm.page.locator(".part-hit")).to_have_count(3)


def test_in_a_fight_a_secret_test_a_called_one_and_a_weapon_picked_up(gm, visitor):
    gm.new_table("d20-adventure")
    ansa = visitor(phone=True).join(gm.invite_link(), "Maya")
    ansa.act(ansa.button("Random character", exact=True))
    gm.button("Add foes").first.click()
    gm.act(gm.button("Man-at-arms"))
    gm.act(gm.page.locator('[data-act="start-fight"]'))
    ansa.use_real_dice()

    ansa.page.get_by_label("The task’s challenge").select_option(label="Against Man-at-arms")
    ansa.button("In secret").click()
    expect(ansa.button("In secret")).to_have_attribute("aria-pressed", "true")
    expect(ansa.sheet.locator(".stone .chance")).to_have_count(0)
    ansa.inspect("adventure-secret")
    ansa.act(ansa.sheet.locator(".stone").first)
    ansa.type_dice(20)
    expect(gm.log).to_contain_text("passes a Fighting test against Man-at-arms, in secret.")

    gm.button("Ask all").click()
    gm.act(gm.page.locator("#call").get_by_role("button", name="Skill"))
    ansa.act(ansa.button("Roll the test"))
    ansa.type_dice(1)
    expect(gm.log).to_contain_text("fails a Skill test.")

    gm.use_real_dice()
    gm.row("Man-at-arms").locator(".who").click()
    expect(gm.sheet.get_by_role("heading", name="Man-at-arms")).to_be_visible()
    picker = gm.sheet.locator(".picker", has_text="Another weapon")
    picker.locator("summary").click()
    picker.get_by_label("Its damage").select_option("terrible")
    gm.inspect("adventure-other-weapon")
    gm.act(picker.get_by_role("button"))
    gm.type_dice(20)
    expect(gm.page.locator(".part-hit .die")).to_have_text("d12")

    watcher = visitor().join(gm.invite_link(), "Wren", onlooker=True)
    expect(watcher.log).to_contain_text("fails a Skill test.")
    expect(watcher.log).not_to_contain_text("Fighting test")


def test_a_late_caster_joins_corrects_a_weapon_and_rolls_what_is_shown(gm, visitor):
    gm.new_table("d20-adventure")
    player = visitor(phone=True).join(gm.invite_link(), "Tom")
    player.use_real_dice()
    begin_character(player, "Berrin", "Roll three dice", (3, 3), (5, 3, 1))
    gm.button("Add foes").first.click()
    gm.act(gm.button("Man-at-arms"))
    gm.act(gm.page.locator('[data-act="start-fight"]'))
    player.act(player.button("Ready: join the fight"))
    gm.act(gm.button("End the fight"))

    gear = unfold(player, "Gear")
    gear.get_by_label("Item").fill("Mace")
    player.act(gear.get_by_role("button", name="Add gear"))
    gear.get_by_role("button", name="Change Mace").click()
    gear.get_by_label("Its die").select_option("heavy")
    player.inspect("adventure-gear")
    player.act(gear.get_by_role("button", name="Save"))
    expect(gear.locator(".kit .die")).to_have_text("d10")

    book = unfold(player, "Spells")
    book.get_by_label("New spell").fill("Wisp")
    player.act(book.get_by_role("button", name="Learn it"))
    player.sheet.get_by_label("The task’s challenge").select_option("4")
    unknown = unfold(player, "Try a spell")
    unknown.get_by_label("Unfamiliar spell").fill("Fly")
    expect(unknown.get_by_role("button", name="No target")).to_contain_text("13+ 40%")
    player.inspect("adventure-unknown-spell")
    unknown.get_by_label("Unfamiliar spell").press("Enter")
    player.type_dice(12)
    expect(gm.log).to_contain_text("Needs 13+")

    amount = player.sheet.get_by_label("Amount")
    amount.fill("2")
    player.sheet.locator(".d-key").tap()
    amount.press("4")
    player.inspect("adventure-amount")
    amount.press("Enter")
    player.type_dice(3, 4)
    expect(gm.row("Berrin")).to_contain_text("5/12")
    for typed, left in ("+3", "8/12"), ("-2", "6/12"):
        gm.page.get_by_label("Damage to Berrin").fill(typed)
        gm.page.keyboard.press("Enter")
        expect(gm.row("Berrin")).to_contain_text(left)
