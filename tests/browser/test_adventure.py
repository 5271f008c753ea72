"""A GM pastes a dungeon and runs it, without leaving the table's page or typing a number."""

from playwright.sync_api import expect

from tests.sheets.adventures.crypt import CRYPT


def test_a_trap_a_wanderer_a_fight_and_its_treasure(gm, visitor):
    gm.new_table("d20-basic")
    player = visitor(phone=True).join(gm.invite_link(), "Ann")
    player.act(player.button("Random character", exact=True))
    page, module = gm.page, gm.page.locator("#module")
    title, loads = page.locator("#module-title"), []
    page.on("load", lambda _page: loads.append(_page.url))

    gm.button("New adventure").click()
    page.get_by_label("Paste its text").fill(
        CRYPT.replace("1d4 damage", "1d2 damage")
    )  # which fells nobody
    gm.button("Add the adventure").click()
    expect(module).to_contain_text("8 places")
    gm.act(gm.button("Enter 1. Porch"))
    gm.act(gm.button("Show the players"))
    expect(player.page.locator(".aloud")).to_contain_text("Rain drips")

    page.keyboard.press("]")
    expect(title).to_have_text("2. Nave")
    expect(module.locator("[data-odds] .chip")).to_be_visible()
    expect(player.log).not_to_contain_text("Nave")
    page.keyboard.press("e")
    expect(player.log).to_contain_text("The party enters Nave.")
    gm.inspect("adventure-place")

    gm.act(gm.button("Enter 3. Vestry"))
    gm.act(module.locator(".tap-check"))
    expect(page.locator(".tally")).to_contain_text("waiting")
    expect(gm.button("Roll for the rest")).to_have_count(1)
    expect(page.locator(".prompt")).to_have_count(0)
    gm.button("Answer for").click()
    expect(page.locator(".prompt button.primary")).to_be_visible()
    gm.act(gm.button("hurt those who fail"))
    expect(page.locator("#hazard")).to_have_count(0)

    gm.act(gm.button("Roll on Wandering monsters"))
    gm.act(page.locator("#drawn .tap-foes"))
    expect(gm.button("Next turn")).to_be_visible()
    expect(title).to_be_hidden()
    gm.button("Back to 3. Vestry").click()
    expect(title).to_be_visible()
    gm.act(gm.button("End the fight"))

    gm.act(gm.button("Enter 5. Ossuary"))
    expect(title).to_have_text("5. Ossuary")
    gm.act(module.locator(".tap-foes").first)
    expect(gm.row("Ghoul").last).to_be_visible()
    gm.act(gm.button("End the fight"))
    gm.act(module.locator(".tap-loot"))
    expect(player.log).to_contain_text("The party’s stash gains 30 sp")
    assert loads == []
    assert not any("wardrobe" in message for message in player.received)
