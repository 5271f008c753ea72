"""Remakes the manual's pictures: `make screenshots`."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.conftest import CHROMIUM
from tests.browser.people import LAPTOP, PHONE, Person
from tests.server import ROOT, Server

FOLDER = ROOT / "docs/images"
GAP = 16
ON_PHONES = {"d20-basic": "dark", "super-clash-mini": "light", "card-rpg": "dark"}


def picture(person):
    person.page.wait_for_timeout(600)
    return Image.open(BytesIO(person.page.screenshot(animations="disabled"))).convert("RGB")


def save(image, name):
    image.quantize(256, dither=Image.Dither.NONE).save(FOLDER / name, optimize=True)


def fight(gm):
    gm.new_table("d20-basic", demo=True)
    for attacks in (True, True, True, False):
        gm.page.wait_for_timeout(300)
        while not gm.page.locator(".picker.ready").count():
            gm.act(gm.button("Next turn"))
            gm.page.wait_for_timeout(300)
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

        gm = visitor(LAPTOP)
        gm.sign_up("GM", server.setup_path)
        save(fight(gm), "fight.png")
        save(phones(gm, visitor), "phones.png")


if __name__ == "__main__":
    main()
