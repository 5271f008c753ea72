"""Tapping twice, wandering off in mid-sentence, and losing a reply."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def ana(gm, visitor):
    gm.new_table("d20-basic", demo=True)
    player = visitor(phone=True).join(gm.invite_link(), "Ana")
    player.act(player.button("Random character", exact=True))
    expect(gm.row("Ana")).to_be_visible()
    return player


def test_typed_text_survives_a_look_at_another_sheet_and_a_reload(gm, ana):
    gm.row("Ana").get_by_role("button").first.click()
    expect(gm.sheet).to_contain_text("played by Ana")
    gm.sheet.get_by_text("Notes", exact=True).click()
    gm.sheet.get_by_text("Write notes").click()
    box = gm.sheet.get_by_role("textbox", name="Notes", exact=True)
    box.fill("Owes the miller")
    gm.row("Orc").get_by_role("button").first.click()
    expect(gm.sheet.locator("h2")).to_have_text("Orc")
    gm.row("Ana").get_by_role("button").first.click()
    expect(box).to_have_value("Owes the miller")

    ana.sheet.get_by_text("Notes", exact=True).click()
    ana.sheet.get_by_text("Write notes").click()
    ana.sheet.get_by_role("textbox", name="Notes", exact=True).fill("Likes cats")
    ana.button("Save", exact=True).click()
    expect(ana.sheet.locator(".prose")).to_have_text("Likes cats")
    gm.page.reload()
    gm.connected()
    gm.row("Ana").get_by_role("button").first.click()
    expect(box).to_have_value("Owes the miller")
    gm.sheet.locator(".note").get_by_role("button", name="Save").click()
    expect(gm.sheet.locator(".theirs")).to_have_text("Likes cats")


def test_after_a_lost_reply_the_page_learns_the_outcome_and_the_next_press_acts(gm):
    gm.new_table("d20-basic")

    def lose_the_reply(route):
        request = route.request
        address = request.url.replace("table.test", "127.0.0.1")
        route.fetch(
            url=address, headers={**request.all_headers(), "origin": address.split("/t")[0]}
        )
        route.abort()

    gm.page.route("**/actions/**", lose_the_reply, times=1)
    gm.button("d8", exact=True).click()
    expect(gm.toast).to_have_text("That went through.")
    gm.page.route("**/actions/**", lambda route: route.abort(), times=1)
    gm.button("d8", exact=True).click()
    expect(gm.toast).to_contain_text("did not reach the server")
    gm.act(gm.button("d8", exact=True))
    expect(gm.log.locator(".is-roll")).to_have_count(2)


def test_a_characters_page_follows_it_to_a_table_and_into_the_archive(gm, visitor):
    gm.new_table("d20-basic")
    cleo = visitor()
    cleo.sign_up("Cleo2")
    cleo.button("New character").click()
    cleo.button("Random for d20 Basic").click()
    name, address = cleo.sheet.locator("h2").inner_text(), cleo.page.url
    cleo.join(gm.invite_link(), "Cleo")
    cleo.button(f"Bring {name}").click()
    expect(cleo.button("Withdraw")).to_be_visible()
    cleo.page.goto(address)
    cleo.connected()
    cleo.inspect("character-waiting")
    gm.act(gm.button("Accept"))
    expect(cleo.button("Take home")).to_be_visible()
    cleo.connected()
    cleo.sheet.get_by_text("Portrait, print, rename, archive").click()
    cleo.button("Archive").click()
    expect(cleo.button("Restore")).to_be_visible()
