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
    expect(prompt.locator("input")).to_be_focused()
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
