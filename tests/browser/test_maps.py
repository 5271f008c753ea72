"""A GM opens a map room by room, for a phone and a TV."""

from playwright.sync_api import expect

from tests.maps import as_file, stripes, watabou


def add(gm, name, content):
    gm.button("New adventure").click()
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    gm.page.get_by_label("Or choose its file").set_input_files(file)
    gm.button("Add the adventure").click()
    expect(gm.page.locator("#new-adventure")).to_be_hidden(timeout=60_000)


def width_of(view):
    return float(view.get_attribute("viewBox").split()[2])


def test_rooms_are_read_entered_pointed_at_and_outlined(gm, visitor):
    gm.new_table("d20-basic")
    player, tv, page = visitor(phone=True).join(gm.invite_link(), "Ann"), visitor(), gm.page
    tv.join(gm.invite_link(), "Wall", onlooker=True).page.goto(f"{page.url}tv/")
    theirs = player.page.locator(".map-view")

    add(gm, "vault.json", as_file(watabou(vault=False)))
    page.locator(".map-view").get_by_role("button", name="1. Entrance").click()
    expect(page.locator("#module-title")).to_have_text("1. Entrance")
    expect(theirs).to_have_count(0)
    gm.act(page.locator("#enter-place"))
    expect(tv.page.locator(".map-party")).to_be_visible()
    player.button("Point at place 1").click()
    expect(tv.page.locator(".map-pointer")).to_be_visible()
    page.locator(".map-view").get_by_role("button", name="1. Entrance").press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#module-title")).to_contain_text("2. ")
    for person, name in ((gm, "gm"), (player, "phone"), (tv, "tv")):
        person.inspect(f"map-{name}")

    player.act(player.button("Random character"))
    page.locator('[data-look="focus"]:visible').first.click()
    expect(page.locator(".map-view")).to_be_hidden()
    player.button("Point at place 1").click()
    expect(page.get_by_text("Ann points at the map.")).to_be_visible()
    page.locator("[data-fold-module]:visible").first.click()

    box, before = theirs.bounding_box(), width_of(theirs)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen = player.page.context.new_cdp_session(player.page)
    for kind, apart in (("touchStart", 30), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"x": x + way * apart, "y": y} for way in (-1, 1) if apart]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert 1.8 < before / width_of(theirs) < 2.2

    expect(player.page.locator("#vitals")).to_be_in_viewport()
    gm.act(gm.button("Start the fight"))
    expect(player.page.locator(".bar")).to_contain_text("Your turn")
    expect(theirs).to_be_hidden()
    expect(player.sheet.locator(".picker").first).to_be_in_viewport()
    player.page.locator("#map summary").click()
    expect(theirs).to_be_visible()
    gm.act(gm.button("Next turn"))
    expect(player.sheet.locator(".picker").first).to_be_in_viewport()
    gm.act(gm.button("End the fight"))
    expect(player.page.locator("#unfolded-map .map-view")).to_be_visible()

    add(gm, "mill.png", stripes())
    box = page.locator(".map-view[data-picture]").bounding_box()
    x, y = box["x"], box["y"] + box["height"] / 2
    page.mouse.move(x + 10, y - 30)
    page.mouse.down()
    page.mouse.move(x + 80, y + 30, steps=3)
    page.mouse.up()
    expect(page.locator(".map-space[data-place]")).to_have_count(1, timeout=30_000)
    gm.inspect("outlining")
    page.locator(".map-options").get_by_role("button", name="Done").click()
    gm.act(gm.button("Enter 1. Entrance"))
    expect(theirs.locator("image")).to_have_count(1)
    gm.act(gm.button("Undo"))
    expect(theirs.locator("image")).to_have_count(0)
