"""A sheet alone, with the network cut and restored."""

import json
import re
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.people import HOST
from tests.cast import character_file
from tests.sheets.alone.keeping import WREN

ACT = """async ([name, params]) => {
  const {act} = await import("/static/sheets/js/actions.js");
  return act(name, {params});
}"""


def keeper(visitor, server, name, host):
    """Somebody on a phone, with a d20 Basic character of their own on screen."""
    person, site = visitor(phone=True), f"http://{host}:{server.port}"
    with closing(server.signed_up(name)) as client:
        session = {"name": "sessionid", "value": client.cookies["sessionid"], "url": site}
    person.page.context.add_cookies([session])
    person.page.goto(site)
    person.page.locator("#character-file").set_input_files(
        {
            "name": "wren.json",
            "mimeType": "application/json",
            "buffer": json.dumps(character_file("Wren", WREN)).encode(),
        }
    )
    person.page.wait_for_url("**/characters/*/")
    expect(person.page.locator("body[data-provisioned]")).to_be_attached()
    return person, site


def hurt(page, amount):
    page.get_by_label("Amount", exact=True).first.fill(str(amount))
    page.get_by_role("button", name="Damage", exact=True).click()


def write_notes(page, text):
    page.locator("details:has(> [data-load])").evaluate("fold => fold.open = true")
    page.get_by_text("Write notes").click()
    page.get_by_role("textbox", name="Notes", exact=True).fill(text)
    page.locator(".note").first.get_by_role("button", name="Save").click()


def test_a_night_with_no_signal(visitor, server):
    ana, site = keeper(visitor, server, "AloneAna", "localhost")
    page, context = ana.page, ana.page.context
    pending, hp, address = page.locator("#pending li"), page.locator(".hp"), page.url
    ana.act(ana.button("Level up"))
    expect(ana.log).to_contain_text("level 2")
    ana.act(page.locator(".unaimed").first)
    expect(ana.log).to_contain_text("Wren attacks with")
    expect(page.locator("body[data-provisioned][data-kept]")).to_be_attached()
    full = int(hp.inner_text())
    ana.inspect("alone-online")

    context.set_offline(True)
    page.goto(site)
    page.get_by_role("link", name="Wren").click()
    expect(hp).to_have_text(str(full))
    ana.button("Modifier up").click()
    expect(page.locator(".unaimed").first).to_contain_text("+5")  # level 2, STR 2, modifier 1
    page.locator(".unaimed").first.click()
    face = int(pending.locator(".die").first.inner_text())
    rolled = pending.locator(".roll > b").all_inner_texts()
    assert int(rolled[0]) == face + 5
    hurt(page, 3)
    write_notes(page, "The key")
    write_notes(page, "The key is under the mat.")
    expect(page.locator(".note .prose")).to_have_text("The key is under the mat.")
    page.get_by_label("Menu").click()
    ana.button("Sign out").click()
    expect(ana.toast).to_contain_text("Signing out needs a signal")
    other_tab = context.new_page()
    other_tab.goto(address)
    hurt(other_tab, 1)
    page.reload()
    expect(pending).to_have_count(5)
    expect(pending.nth(3)).to_contain_text("Damage 3")
    ana.inspect("alone-pending")

    elsewhere = visitor(storage_state={"cookies": context.cookies()})
    elsewhere.page.goto(address)
    elsewhere.connected()
    write_notes(elsewhere.page, "Owes Bo a favour.")
    expect(elsewhere.page.locator(".note .prose")).to_contain_text("Owes Bo")

    context.set_offline(False)
    expect(hp).to_have_text(str(full - 4))
    expect(pending).to_have_count(1)
    attacks = ana.log.locator(".is-unaimed")
    expect(attacks).to_have_count(2)
    expect(attacks.first.locator(".roll > b")).to_have_text(rolled)
    expect(ana.log).to_contain_text(re.compile(r"takes 1 damage.*takes 3 damage", re.DOTALL))
    ana.inspect("alone-clash")
    ana.button("Keep both").click()
    expect(page.locator(".note .prose")).to_contain_text(re.compile("Owes Bo.*the mat", re.DOTALL))
    expect(hp).to_have_text(str(full - 4))

    page.get_by_label("Menu").click()
    ana.button("Sign out").click()
    expect(page.get_by_role("link", name="Sign in").first).to_be_attached()
    assert page.evaluate("caches.keys()") == []


def test_on_plain_http_an_open_page_keeps_and_sends(visitor, server):
    ana, _site = keeper(visitor, server, "AloneBo", HOST)
    hp = ana.page.locator(".hp")
    full = int(hp.inner_text())
    ana.page.context.set_offline(True)
    hurt(ana.page, 2)
    expect(ana.page.locator("#pending")).to_contain_text("Damage 2")
    ana.page.context.set_offline(False)
    expect(hp).to_have_text(str(full - 2))
    expect(ana.page.locator("#pending")).to_be_hidden()


def test_a_tap_that_hangs_keeps_its_place_and_is_sent_from_the_home_page(visitor, server):
    ana, site = keeper(visitor, server, "AloneCy", "localhost")
    page, address = ana.page, ana.page.url
    full = int(page.locator(".hp").inner_text())
    page.route("**/actions/damage/", lambda route: None)
    with page.expect_request("**/actions/damage/"):
        hurt(page, 2)
    page.context.set_offline(True)
    expect(page.locator("#pending")).to_contain_text("Damage 2")
    hurt(page, 1)
    expect(page.locator("#pending li")).to_have_count(2)
    page.goto("about:blank")

    page.context.set_offline(False)
    page.goto(site)
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => /^unsent/.test(key))")
    page.goto(address)
    expect(page.locator(".hp")).to_have_text(str(full - 3))
    expect(ana.log).to_contain_text(re.compile(r"takes 1 damage.*takes 2 damage", re.DOTALL))


def test_at_a_groups_table_the_sheet_opens_and_a_tap_fails(gm, visitor):
    gm.new_table("d20-basic")
    ana = visitor(phone=True).join(gm.invite_link().replace(HOST, "localhost"), "Ana")
    assert ana.page.evaluate(ACT, ["random-character", {"name": "Wren"}])
    expect(ana.sheet).to_contain_text("Wren")
    expect(ana.page.locator("body[data-kept]")).to_be_attached()
    ana.page.context.set_offline(True)
    ana.page.reload()
    ana.page.locator("button.ability").first.click()
    expect(ana.toast).to_contain_text("did not reach the server")


def test_notes_left_waiting_follow_a_character_to_a_groups_table(gm, visitor, server):
    ana, _site = keeper(visitor, server, "AloneDi", HOST)
    page, address = ana.page, ana.page.url
    page.context.set_offline(True)
    write_notes(page, "The key is under the mat.")
    expect(page.locator("#pending li")).to_have_count(1)
    page.goto("about:blank")

    gm.new_table("d20-basic")
    laptop = visitor(storage_state={"cookies": page.context.cookies()})
    laptop.page.goto(gm.invite_link())
    laptop.button("Take a seat").click()
    laptop.connected()
    laptop.page.goto(address)
    laptop.button("Bring to").click()
    gm.button("Accept").click()
    expect(gm.row("Wren")).to_be_visible()

    page.context.set_offline(False)
    page.goto(address)
    expect(page.locator("#pending .clash")).to_contain_text("The key is under the mat.")
    ana.inspect("alone-left-over")
    ana.button("Leave it").click()
    expect(page.locator("#pending")).to_be_hidden()
