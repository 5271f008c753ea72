"""Remakes the manual's pictures: `make screenshots`."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import CHROMIUM
from tests.browser.people import PATIENCE, PHONE, Person
from tests.server import ROOT, Server

FOLDER = ROOT / "docs/images"
GAP = 16
DESK, TV = {"width": 1600, "height": 820}, {"width": 1280, "height": 720}
SEED, WALK = (
    "7",
    ["4", "8", "4", "1", "2", "5", "9"],
)  # the last room has a check, foes and treasure
ON_PHONES = {"d20-basic": "dark", "super-clash-mini": "light", "card-rpg": "dark"}


def picture(person):
    person.page.mouse.move(0, 0)
    person.page.wait_for_timeout(1500)
    return Image.open(BytesIO(person.page.screenshot(animations="disabled"))).convert("RGB")


def save(image, name):
    image.quantize(256, dither=Image.Dither.NONE).save(FOLDER / name, optimize=True)


def room(gm):
    gm.new_table("d20-basic")
    gm.button("New adventure").click()
    dialog = gm.page.locator("#new-adventure")
    dialog.get_by_label("Theme").select_option("crypt")
    dialog.get_by_label("Seed").fill(SEED)
    dialog.get_by_role("button", name="Generate a dungeon").click()
    gm.button("Set out with four ready-made heroes").click()
    expect(gm.log.get_by_text("The party enters")).to_be_visible()
    for key in WALK:
        gm.page.locator(f'#module nav button[value$="/{key}"]').click()
        expect(gm.page.locator("#module-title")).to_contain_text(f"{key}. ")
        gm.act(gm.page.locator("#enter-place"))
    expect(gm.page.locator("#module .tappable .chip").first).to_be_visible()  # the forecast
    return picture(gm)


def television(gm, tv):
    tv.join(gm.invite_link(), "TV", onlooker=True).page.goto(f"{gm.page.url}tv/")
    expect(tv.page.locator(".map-party")).to_be_visible()
    return picture(tv)


def fight(gm):
    gm.act(gm.page.locator("#module .tap-foes").first)
    for attacks in (True, True, False):
        gm.page.wait_for_timeout(1000)
        while not gm.page.locator(".picker.ready").count():
            gm.act(gm.button("Next turn"))
            gm.page.wait_for_timeout(1000)
        gm.page.locator(".picker summary").first.click()
        if attacks:
            gm.act(gm.page.locator(".targets button").first)
            gm.act(gm.button("Next turn"))
    return picture(gm)


def phones(gm, visitor):
    shots = []
    for ruleset, scheme in ON_PHONES.items():
        gm.new_table(ruleset, demo=True)
        player = visitor(PHONE, scheme).join(gm.invite_link(), "Player")
        player.act(player.button("Random character", exact=True))
        if ruleset != "card-rpg":
            player.act(player.button("Join the fight"))
            gm.row("Player").get_by_role("button").click()
            gm.page.wait_for_timeout(300)
            if gm.button("Make it their turn").is_visible():
                gm.act(gm.button("Make it their turn"))
        player.page.evaluate("document.getElementById('pane-sheet').scrollTop = 0")
        shots.append(picture(player))
    gm.new_table("valley-of-evil", demo=True)
    gm.page.set_viewport_size(PHONE)
    shots.append(picture(gm))
    strip = Image.new("RGB", (len(shots) * (PHONE["width"] + GAP) - GAP, PHONE["height"]), "white")
    for number, shot in enumerate(shots):
        strip.paste(shot, (number * (PHONE["width"] + GAP), 0))
    return strip


def main():
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--no-proxy-server"])

        def visitor(viewport, scheme="light"):
            context = browser.new_context(
                base_url=server.url, viewport=viewport, color_scheme=scheme
            )
            return Person(context.new_page())

        expect.set_options(timeout=PATIENCE)
        gm = visitor(DESK)
        gm.sign_up("GM", server.setup_path)
        save(room(gm), "room.png")
        save(television(gm, visitor(TV, "dark")), "tv.png")
        save(fight(gm), "fight.png")
        save(phones(gm, visitor), "phones.png")


if __name__ == "__main__":
    main()
