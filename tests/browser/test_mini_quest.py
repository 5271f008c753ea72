"""A floor of mini-quest with the seeded dice of loaded_site.py, played off the screen."""

import re

from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE

MOST_MOVES = 400


def move(person, do):
    """Make a move, and wait until the screen shows it."""
    newest = person.log.locator(".entry").first
    before = newest.get_attribute("id") if newest.count() else ""
    do()
    expect(newest).not_to_have_id(before)


def offered(person, action):
    return person.page.locator(f'button[data-act="{action}"]:not([aria-disabled])')


def press(person, key):
    move(person, lambda: person.page.keyboard.press(key))


def tap(person, control):
    move(person, control.first.click)


def play_on(person):
    """One sensible move, by key or by a tap on the drawing."""
    page = person.page
    if page.locator(".mq-ending").count():
        tap(person, person.button("Enter the dungeon"))
    elif offered(person, "auto-fight").count():
        press(person, "f")
    elif page.locator(".part-fight").count():
        tap(person, page.locator(".mq-monster[data-act]"))
    elif offered(person, "open-chest").count():
        press(person, "c")
    else:
        tap(person, page.locator('.mq-close [data-act="open-door"]'))


def play_until(person, selector):
    for _ in range(MOST_MOVES):
        if person.page.locator(selector).count():
            return
        play_on(person)
    raise AssertionError(f"{selector} never came.")


def inspect_both(person, name):
    person.page.set_viewport_size(PHONE)
    person.page.emulate_media(color_scheme="dark")
    person.inspect(f"mini-quest-{name}-phone")
    person.page.set_viewport_size(LAPTOP)
    person.page.emulate_media(color_scheme="light")
    person.inspect(f"mini-quest-{name}")


def test_a_floor_from_the_first_door_to_the_stairs(gm, visitor):
    player, page = gm, gm.page
    player.new_table("mini-quest")
    inspect_both(player, "setup")
    page.get_by_label("Short game").check()
    # In metal armor, only the boss can hit on floor 1, and only with a six.
    page.get_by_role("radio", name="Axe").check()
    tap(player, player.button("Enter the dungeon"))
    expect(player.log).to_contain_text("enters the dungeon with axe and metal armor")
    expect(page.locator(".mq-chamber")).to_have_count(1)

    play_until(player, ".part-fight")
    expect(page.locator('[data-key="a"]')).to_contain_text(re.compile("(50|33)% to hit"))
    inspect_both(player, "fight")

    play_until(player, ".board:has(.part-explore):has(.mq-step)")
    place = page.locator(".mq-hero").get_attribute("transform")
    page.locator(".mq-step").first.click()
    expect(page.locator(".mq-hero")).not_to_have_attribute("transform", place)
    place = page.locator(".mq-hero").get_attribute("transform")
    back = page.locator(".mq-step").first.get_attribute("data-params")
    arrow = page.locator(f".mq-arrows [data-params='{back}']").get_attribute("data-key")
    page.keyboard.press(f"Arrow{arrow.removeprefix('arrow').title()}")
    expect(page.locator(".mq-hero")).not_to_have_attribute("transform", place)

    play_until(player, ".board:has(.mq-stairs):not(:has([data-act=open-chest]))")
    rooms = page.locator(".mq-chamber").count()
    assert 2 <= rooms <= 10
    page.reload()
    player.connected()
    expect(page.locator(".mq-chamber")).to_have_count(rooms)
    page.keyboard.press("+")
    expect(page.locator(".mq-map[width]")).to_be_visible()
    expect(page.locator(".mq-chamber.here")).to_be_in_viewport()
    inspect_both(player, "stairs")

    watcher = visitor(phone=True).join(player.invite_link(), "Wren", onlooker=True)
    expect(watcher.page.locator(".mq-chamber")).to_have_count(rooms)
    expect(watcher.page.locator(".board [data-act]")).to_have_count(0)

    tap(player, page.locator(".mq-stairs").get_by_role("button", name="Grace"))
    expect(watcher.page.locator(".mq-depth")).to_contain_text("2/6")
    expect(page.locator(".part-pack")).to_contain_text("Grace 2")
    expect(page.locator(".mq-chamber")).to_have_count(1)

    tap(player, player.button("Give up"))
    expect(page.locator(".mq-score")).to_have_text("Score 0")
    expect(page.locator(".mq-best")).to_contain_text("short game")
    expect(page.locator(".mq-best .latest")).to_contain_text("Gave up, floor 2")
    inspect_both(player, "ending")

    tap(player, player.button("Play again"))
    expect(player.log).to_contain_text(re.compile(r"Run \d: \w+ enters the dungeon with axe"))
    expect(page.locator(".mq-depth")).to_contain_text("1/6")
    expect(player.button("Start over")).to_be_visible()


def test_how_to_play_fits_a_phone(visitor):
    reader = visitor(phone=True)
    reader.page.goto("/games/mini-quest/")
    expect(reader.page.locator(".mq-chart tbody tr")).to_have_count(6)
    expect(reader.page.locator("article")).to_contain_text("fletchergames")
    reader.inspect("mini-quest-rules")


def test_keys_stay_in_a_list_and_starting_over_shows_the_room(gm):
    gm.page.set_viewport_size(PHONE)
    gm.new_table("mini-quest")
    gm.page.get_by_role("radio", name="Axe").check()
    gm.page.get_by_role("radio", name="Shield").check()
    expect(gm.page.get_by_text("the shield would stay in your pack")).to_be_visible()
    tap(gm, gm.button("Enter the dungeon"))
    rooms, tops = gm.page.get_by_label("A room on this floor"), {}
    for _ in range(MOST_MOVES):
        for name in ("attack", "open-door"):
            if (button := gm.page.locator(f'.mq-first [data-act="{name}"]')).count():
                gm.page.locator("#pane-sheet").evaluate("(pane) => pane.scrollTo(0, 0)")
                tops[name] = button.bounding_box()
                gm.inspect(f"mini-quest-{name}")
        if len(tops) == 2 and rooms.count():
            break
        play_on(gm)
    assert tops["open-door"]["y"] >= tops["attack"]["y"] + tops["attack"]["height"]

    rooms.evaluate(
        "(list) => addEventListener('keydown', (e) => (list.taken ||= e.defaultPrevented))"
    )
    for key in ("ArrowDown", "ArrowUp"):
        rooms.press(key)
    assert not rooms.evaluate("(list) => list.taken")
    tap(gm, gm.button("Start over"))
    expect(gm.page.locator(".mq-close")).to_be_in_viewport()
