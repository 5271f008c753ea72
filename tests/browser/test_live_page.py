"""How the live page behaves, whatever the game."""

import signal

import pytest
from playwright.sync_api import expect

from tests.browser.people import HOST, PHONE
from tests.server import Server


@pytest.fixture
def ana(gm, visitor):
    gm.new_table("d20-basic", demo=True)
    player = visitor(phone=True).join(gm.invite_link(), "Ana")
    player.act(player.button("Random character", exact=True))
    expect(gm.row("Ana")).to_be_visible()
    return player


def hurt(gm, name, amount):
    gm.row(name).get_by_label("Damage").fill(str(amount))
    with gm.page.expect_response("**/actions/**"):
        gm.page.keyboard.press("Enter")


def test_text_focus_caret_scroll_and_menu_survive_an_update(gm, ana):
    ana.sheet.get_by_text("Add a condition").click()
    ana.page.locator(".picker summary").first.click()
    expect(ana.page.locator(".picker[open] .targets button").last).to_be_in_viewport(ratio=1)
    box = ana.sheet.get_by_label("Condition")
    box.click()
    box.fill("pone")
    box.evaluate("box => box.setSelectionRange(1, 1)")
    top = box.bounding_box()["y"]
    hurt(gm, "Ana", 1)
    gm.act(gm.button("Next turn"))
    gm.button("Add foes").click()
    gm.act(gm.button("Wolf"))
    expect(ana.log).to_contain_text("Wolf")
    assert abs(box.bounding_box()["y"] - top) < 2
    ana.page.keyboard.type("r")
    expect(box).to_have_value("prone")
    expect(ana.page.locator(".picker[open]")).to_have_count(1)


def test_on_a_phone_every_control_is_44_px_and_what_a_tap_unfolds_is_in_sight(gm, ana):
    expect(ana.button("Join the fight")).to_be_in_viewport()
    ana.page.locator(".picker summary").first.click()
    expect(ana.page.locator(".picker[open] .targets button").last).to_be_in_viewport(ratio=1)
    gm.page.set_viewport_size(PHONE)
    for person in (ana, gm):
        person.page.locator(".sheet .fold").evaluate_all("all => all.forEach(a => a.open = true)")
        for pane in ("sheet", "roster", "log"):
            person.show(pane)
            assert person.small_targets() == []


def test_a_gm_who_is_typing_keeps_the_sheet_when_a_player_ends_their_turn(gm, ana):
    ana.act(ana.button("Join the fight"))
    gm.row("Ana").get_by_role("button").click()
    expect(gm.sheet).to_contain_text("played by Ana")
    gm.page.get_by_role("button", name="Make it their turn").or_(gm.button("Delay")).wait_for()
    if gm.button("Make it their turn").is_visible():
        gm.act(gm.button("Make it their turn"))
    gm.sheet.get_by_text("Add a condition").click()
    gm.sheet.get_by_label("Condition").fill("half-typ")
    ana.act(ana.button("End turn"))
    expect(gm.page.locator(".row.active")).not_to_contain_text("Ana")
    expect(gm.sheet.get_by_label("Condition")).to_have_value("half-typ")


def test_an_error_stands_beside_its_field_and_a_double_click_acts_once(gm, ana):
    box = gm.page.get_by_label("Dice to roll")
    box.fill("5d6>4")
    box.press("Enter")
    expect(gm.page.locator(".roller .error")).to_contain_text("cs>=4")
    expect(box).to_have_value("5d6>4")
    gm.inspect("roller-error")
    box.fill("4d6kh3")
    gm.button("Roll", exact=True).dblclick(delay=60)
    gm.act(gm.button("d8", exact=True))
    expect(ana.log).to_contain_text("rolls d8")
    expect(ana.log.locator(".is-roll")).to_have_count(2)
    expect(ana.log.locator(".die.dropped")).to_have_count(1)


def test_the_gm_overrides_a_refusal_with_one_more_click(gm, ana):
    gm.row("Ana").get_by_role("button").click()
    expect(gm.sheet).to_contain_text("played by Ana")
    gm.sheet.get_by_text("Shop and purse").click()
    gm.sheet.locator(".goods").get_by_role("button", name="Heavy armor").click(force=True)
    gm.act(gm.toast.get_by_role("button", name="Override"))
    expect(ana.log).to_contain_text("The GM overrides the rules.")


def test_a_phone_that_was_offline_says_so_and_then_catches_up_unaided(gm, ana):
    ana.page.context.set_offline(True)
    expect(ana.page.locator(".offline")).to_be_visible()
    ana.button("Strength").click()
    expect(ana.toast).to_contain_text("did not reach the server")
    for _ in range(3):
        gm.act(gm.button("Next turn"))
    hurt(gm, "Ana", 2)
    ana.page.context.set_offline(False)
    expect(ana.log).to_contain_text("takes 2 damage")
    expect(ana.page.locator(".offline")).to_be_hidden()
    expect(ana.sheet.locator(".health")).not_to_have_text("unhurt")


def test_a_new_user_gets_from_the_printed_link_to_a_fight_that_outlives_the_server(
    visitor, tmp_path
):
    with Server(tmp_path / "data", GMTOOLS_ALLOWED_HOSTS=HOST) as server:
        gm = visitor(at=server, color_scheme="dark")
        gm.sign_up("First", server.setup_path)
        gm.new_table("d20-basic", demo=True)
        expect(gm.page.locator(".row.active")).to_be_visible()
        server.stop(signal.SIGKILL)
        expect(gm.page.locator(".offline")).to_be_visible()
        server.start()
        gm.connected()
        hurt(gm, "Orc", 3)
        expect(gm.row("Orc")).to_contain_text("7/10")
        gm.inspect("demo-dark")


def test_a_removed_player_is_shown_out_and_a_new_gm_gets_the_controls(gm, ana, visitor):
    ben = visitor().join(gm.invite_link(), "Ben")
    gm.button("Invite", exact=True).click()
    for name in ("Ana", "Ben"):
        gm.page.locator(".seats summary", has_text=name).click()
    gm.inspect("seats")
    gm.page.locator(".seats li", has_text="Ana").get_by_role("button", name="Remove").click()
    expect(ana.page.get_by_role("heading", name="Your seat is not here any more")).to_be_visible()
    gm.page.locator(".seats li", has_text="Ben").get_by_role("button", name="Make GM").click()
    expect(ben.button("Add foes")).to_be_visible()
    expect(gm.row("Goblin archer")).to_have_count(0)


def test_a_character_kept_at_home_is_brought_to_a_table(gm, visitor):
    gm.new_table("d20-basic")
    cleo = visitor(phone=True)
    cleo.sign_up("Cleo")
    cleo.button("New character").click()
    cleo.inspect("home-new-character")
    cleo.button("Random for d20 Basic").click()
    name = cleo.sheet.locator("h2").inner_text()
    cleo.join(gm.invite_link(), "Cleo")
    cleo.button("Make my own").click()
    cleo.page.locator("#new-character").get_by_role("button", name=f"Bring {name}").click()
    gm.act(gm.button("Accept"))
    expect(cleo.sheet.locator("h2")).to_have_text(name)
    cleo.page.goto("/")
    cleo.inspect("home-phone")
