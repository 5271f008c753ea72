"""Someone at a browser, and the things that they do in every game."""

import os
from collections import Counter
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.server import PASSWORD

HOST = "table.test"
PATIENCE = 60_000  # milliseconds, enough for a busy machine
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 740}
# Chromium reports these although the page did nothing wrong.
HARMLESS = ("Failed to load resource", "Response Status Error", "Cross-Origin-Opener-Policy")
WHEN_OFFLINE = ("WebSocket connection", "htmx:sendError", "htmx:sendAbort", "htmx:afterRequest")
IDS = "all => all.map(one => one.getAttribute('id'))"
# A box is as large as its label. Links within a sentence are exempt, as in WCAG 2.5.5.
SMALL_TARGETS = """[...document.querySelectorAll("a[href], button, summary, input, select")]
  .filter(one => one.checkVisibility() && !one.matches("p a, .prose a, .skip"))
  .filter(one => {
    const {width, height} = (one.closest("label") ?? one).getBoundingClientRect();
    return Math.round(Math.min(width, height)) < 44;
  }).map(one => one.outerHTML.slice(0, 120))"""


class Person:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.received = []  # every message that came down a socket
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._console)
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("websocket", lambda ws: ws.on("framereceived", lambda m: self.received.append(m)))

    def _console(self, message):
        if message.type == "error" and not any(t in message.text for t in HARMLESS + WHEN_OFFLINE):
            self.errors.append(message.text)

    @property
    def log(self):
        return self.page.locator("#log")

    @property
    def sheet(self):
        return self.page.locator(".sheet")

    @property
    def toast(self):
        return self.page.locator("#toast")

    def button(self, name, exact=False):
        return self.page.get_by_role("button", name=name, exact=exact)

    def row(self, name):
        return self.page.locator(".row", has_text=name)

    def connected(self):
        expect(self.page.locator("body[data-connected]")).to_be_attached()

    def act(self, control):
        """Click something that takes an action, and wait for the server's reply."""
        control.wait_for()  # so that an earlier request is not taken for this one
        with self.page.expect_request(lambda request: request.method == "POST") as sent:
            control.click()
        reply = sent.value.response()
        assert reply.status == 204, reply.headers.get("hx-trigger")

    def show(self, pane):
        """On a phone: "sheet", "roster" or "log"."""
        self.page.locator(f'[data-show="{pane}"]').click()

    def sign_up(self, name, path="/accounts/sign-up/"):
        self.page.goto(path)
        self.page.get_by_label("User name").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.button("Make the account").click()
        expect(self.page.get_by_role("heading", name="Role-playing games")).to_be_visible()

    def new_table(self, ruleset_id, *, demo=False):
        if not self.page.locator("body:not(:has(dialog[open])) .game").count():
            self.page.goto("/")
        game = self.page.locator(f'.game[data-game="{ruleset_id}"]')
        game.locator("button[name=demo]" if demo else "button.primary").click()
        self.connected()

    def invite_link(self):
        self.page.locator(".masthead").get_by_role("button", name="Invite").click()
        link = self.page.get_by_label("Link", exact=True).input_value()
        self.page.keyboard.press("Escape")
        return link

    def join(self, link, name, *, onlooker=False):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.button("Just watch" if onlooker else "Take a seat").click()
        self.connected()
        return self

    def use_real_dice(self, on=True):
        on_phone = self.page.locator(".dock").is_visible()
        if on_phone:
            self.show("log")
        self.act(self.page.get_by_label("I roll real dice"))
        expect(self.page.get_by_label("I roll real dice")).to_be_checked(checked=on)
        if on_phone:
            self.show("sheet")

    def type_dice(self, *faces):
        """Answer the first prompt for real dice."""
        waiting = self.page.locator(".prompt-dice.mine").first
        prompt = self.page.locator(f"#{waiting.get_attribute('id')}")
        for box, face in zip(prompt.locator("[name^=faces]").all(), faces, strict=True):
            box.fill(str(face))
        prompt.get_by_role("button", name="Enter").click()
        expect(prompt).to_have_count(0)

    def small_targets(self):
        return self.page.evaluate(SMALL_TARGETS)

    def inspect(self, name):
        """Check the screen as it stands. With SCREENSHOTS set to a folder, save it there."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"), animations="disabled")
        too_wide = self.page.evaluate(
            """[document.documentElement, ...document.querySelectorAll('.pane, dialog[open]')]
               .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.id)"""
        )
        assert too_wide == [], f"{name} scrolls sideways"
        ids = Counter(self.page.locator("[id]").evaluate_all(IDS))
        assert [one for one in ids if ids[one] > 1] == [], f"{name} uses an id twice"
        assert violations(self.page) == [], name
