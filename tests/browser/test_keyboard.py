"""Nobody needs a pointer, and a screen reader hears what happens."""

from playwright.sync_api import expect


def tab_to(person, control):
    control.wait_for()
    for _ in range(120):
        if control.evaluate("control => control === document.activeElement"):
            return
        person.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def press(person, control, key="Enter"):
    tab_to(person, control)
    person.page.keyboard.press(key)


def type_die(person, face):
    """A prompt for real dice takes the focus by itself."""
    prompt = person.page.locator(".prompt-dice.mine").first
    expect(prompt.locator("[name^=faces]")).to_be_focused()
    answered = person.page.locator(f"#{prompt.get_attribute('id')}")
    person.page.keyboard.type(f"{face}\n")
    expect(answered).to_have_count(0)


def hears(person, words):
    expect(person.page.locator("#announcer")).to_contain_text(words)


def attack_the_first_target(person, *faces):
    expect(person.page.locator(".picker.ready").first).to_be_visible()
    for key in ("a", "Tab", "Enter"):
        person.page.keyboard.press(key)
    for face in faces:
        type_die(person, face)


def test_a_whole_fight(gm, visitor):
    gm.new_table("d20-basic")
    ana = visitor()
    ana.page.goto(gm.invite_link())
    ana.page.keyboard.type("Ana\n")
    ana.connected()
    press(ana, ana.button("Random character", exact=True))
    press(ana, ana.button("Strength"))
    hears(ana, "at Strength")
    for person in (ana, gm):
        press(person, person.page.get_by_label("I roll real dice"), "Space")
        expect(person.page.locator("#real-dice:checked")).to_be_attached()

    gm.page.keyboard.press("f")
    dialog = gm.page.get_by_role("dialog")
    for label, typed in (("Who", "Rat"), ("HP", "1"), ("Defense", "10"), ("Attack", "0\n")):
        tab_to(gm, dialog.get_by_label(label).first)
        gm.page.keyboard.type(typed)
    expect(dialog).to_be_hidden()
    press(gm, gm.button("Start the fight"))
    type_die(ana, 1)
    type_die(gm, 20)

    attack_the_first_target(gm, 1)
    hears(ana, "Rat misses")
    gm.page.keyboard.press("n")
    expect(ana.page.locator(".bar")).to_contain_text("Your turn")
    tab_to(ana, ana.sheet.get_by_label("Amount"))
    ana.page.keyboard.type("1\n")
    hears(ana, "takes 1 damage")
    ana.page.keyboard.press("n")
    hears(ana, "Rat’s turn")
    expect(gm.page.locator(".row.active")).to_contain_text("Rat")
    tab_to(gm, gm.page.get_by_label("Damage to Rat"))
    gm.page.keyboard.type("1\n")
    expect(gm.row("Rat")).to_contain_text("out")
    press(gm, gm.button("End the fight"))
    expect(ana.page.locator(".bar")).not_to_contain_text("Round")
    expect(ana.page.locator("[aria-live]")).to_have_count(1)


def test_a_room_of_an_adventure_with_a_map(gm, visitor):
    gm.new_table("d20-basic")
    ana = visitor().join(gm.invite_link(), "Ana")
    press(ana, ana.button("Random character", exact=True))
    expect(gm.row("Ana")).to_be_visible()
    press(gm, gm.button("New adventure"))
    dialog = gm.page.get_by_role("dialog")
    press(gm, dialog.get_by_role("button", name="Play “The Toll at Gallows Mill”"))
    expect(dialog).to_be_hidden()

    module, title = gm.page.locator("#module"), gm.page.locator("#module-title")
    plan = gm.page.get_by_role("group", name="The whole map")
    tab_to(gm, plan.get_by_role("button", name="1. Mill Yard"))
    gm.page.keyboard.press("ArrowRight")
    expect(plan.get_by_role("button", name="3. Granary")).to_be_focused()
    gm.page.keyboard.press("Enter")
    expect(title).to_have_text("3. Granary")
    gm.page.keyboard.press("e")
    hears(ana, "The party enters Granary.")
    expect(module).to_contain_text("The party is here")
    expect(title).to_be_focused()
    gm.inspect("keyboard-room")

    press(gm, module.get_by_role("button", name="Show the players"))
    expect(ana.page.locator(".aloud")).to_contain_text("Sacks are piled to the rafters.")
    hears(ana, "Sacks are piled to the rafters.")
    press(ana, ana.button("Point at place 1"))
    expect(gm.page.locator(".map-pointer")).to_contain_text("Ana")
    ana.inspect("keyboard-read-aloud")

    press(gm, module.get_by_role("button", name="4 giant rats").first)
    expect(gm.row("Giant rat")).to_have_count(4)
    expect(ana.page.locator(".bar")).to_contain_text("Round")
    expect(gm.button("Back to 3. Granary")).to_be_focused()
    gm.inspect("keyboard-room-fight")
    press(gm, gm.button("End the fight"))
    expect(title).to_be_visible()
