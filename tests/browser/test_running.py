import pytest
from playwright.sync_api import expect


def call_from_the_dialog(choice):
    def call(gm):
        gm.button("Ask all").click()
        gm.act(gm.page.locator(".call-buttons").get_by_role("button", name=choice))

    return call


def call_for_a_roll(gm):
    gm.page.get_by_text("Call for a roll", exact=True).click()
    gm.act(gm.page.locator(".calling").get_by_role("button", name="Observe"))


def call_for_a_deed(gm):
    gm.page.get_by_label("The risk").fill("a long fall")
    gm.page.get_by_label("Dice", exact=True).fill("2d6")
    gm.act(gm.button("Everyone"))


CALLS = {
    "d20-basic": call_from_the_dialog("Wisdom"),
    "super-clash-mini": call_from_the_dialog("Grace"),
    "d20-adventure": call_from_the_dialog("Skill"),
    "card-rpg": call_for_a_roll,
    "deeds-and-doers": call_for_a_deed,
}


def seat_a_player(gm, visitor):
    ana = visitor(phone=True, color_scheme="dark").join(gm.invite_link(), "Ana")
    ana.act(ana.button("Random character").first)
    expect(ana.sheet).to_contain_text("played by Ana")
    ana.name = ana.sheet.locator("h2").first.text_content().strip()
    return ana


@pytest.mark.parametrize("game", CALLS)
def test_the_gm_asks_everyone_for_a_roll_and_watches_the_answers_arrive(gm, visitor, game):
    gm.new_table(game, demo=True)
    ana = seat_a_player(gm, visitor)
    CALLS[game](gm)
    tally = gm.page.locator(".tally")
    expect(tally.get_by_text("waiting")).to_have_count(5)
    roll = ana.page.locator(".prompt.mine button.primary")
    expect(roll).to_contain_text("2 to 12" if game == "deeds-and-doers" else "%")
    ana.act(roll)
    expect(tally.locator("li").last.locator("b")).to_be_visible()
    expect(tally.get_by_text("waiting")).to_have_count(4)
    if game == "d20-basic":
        gm.inspect("answers")
    gm.button("Roll for the rest").click()
    expect(tally.locator("b")).to_have_count(5)
    gm.button("Put the answers away").click()
    expect(tally).to_have_count(0)
    if game == "card-rpg":
        CALLS[game](gm)
        gm.button("Stop waiting").click()
        expect(tally.get_by_text("no roll")).to_have_count(5)


def test_a_night_of_party_tools_gifts_and_whispers_ends_in_a_recap(gm, visitor):
    gm.new_table("d20-basic", demo=True)
    ana = seat_a_player(gm, visitor)
    gm.button("Night", exact=True).click()
    gm.page.get_by_label("Title, if you like").fill("The well")
    gm.button("Start a night").click()
    expect(gm.button("End the night")).to_be_visible()
    gm.page.keyboard.press("Escape")

    gm.page.keyboard.press("o")
    party = gm.page.locator("#party")
    party.get_by_label("Amount", exact=True).fill("30")
    gm.act(party.get_by_role("button", name="Give to each"))
    expect(gm.log.get_by_text("gains 30 sp")).to_have_count(5)
    gm.inspect("party")
    party.get_by_label("Damage, or healing").fill("-4")
    party.get_by_label("Damage, or healing").press("Enter")
    expect(gm.log.get_by_text("takes 4 damage")).to_have_count(5)
    party.get_by_label("Damage, or healing").fill("+3")
    party.get_by_label("Damage, or healing").press("Enter")
    expect(gm.log.get_by_text("healed for 3")).to_have_count(5)
    party.get_by_role("button", name="Foes").click()
    party.get_by_label("Damage, or healing").fill("100")
    party.get_by_label("Damage, or healing").press("Enter")
    expect(gm.page.locator(".row.down")).to_have_count(5)
    gm.page.keyboard.press("Escape")

    ana.show("roster")
    ana.button("Give", exact=True).click()
    ana.page.locator("#give").get_by_label("Amount").fill("1000")
    ana.button("Hand over silver").click()
    expect(ana.page.locator("#give .error")).to_contain_text("has only")
    ana.inspect("give-phone")
    ana.page.locator("#give").get_by_label("Amount").fill("12")
    ana.act(ana.button("Hand over silver"))
    expect(gm.log).to_contain_text(f"{ana.name} gives 12 sp to")

    ana.page.context.set_offline(True)  # her phone sleeps through it
    gm.button("Whisper").click()
    expect(gm.page.locator("#whisper").get_by_label("Ana")).to_be_checked()
    gm.page.get_by_label("Your words").fill("The <b>well</b> breathes")
    gm.act(gm.button("Send"))
    ana.page.context.set_offline(False)
    expect(ana.page.locator("[data-unread]")).to_be_visible()
    ana.show("log")
    expect(ana.log).to_contain_text("whispers to Ana: The <b>well</b> breathes")
    expect(ana.page.locator("[data-unread]")).to_have_count(0)

    gm.button("Night", exact=True).click()
    gm.button("End the night").click()
    expect(gm.button("Start a night")).to_be_visible()
    gm.inspect("night")
    ana.button("Recap").click()
    expect(ana.page.locator(".recap")).to_be_visible()
    ana.inspect("recap-phone")
    with ana.page.expect_download() as download:
        ana.page.get_by_role("link", name="Export the recap").click()
    recap = download.value.path().read_text()
    assert "## Night 1: The well" in recap
    assert f"- {ana.name} gains 30 sp." in recap
    assert "Orc" in recap
    assert "Goblin archer" not in recap

    ana.page.goto(f"{ana.page.url}journal/")
    ana.inspect("journal-phone")
    ana.page.get_by_label("Words").fill("BREATHES")
    ana.button("Search").click()
    expect(ana.page.locator(".entry")).to_have_count(1)


def test_the_tv_follows_the_fight_and_is_sent_no_secret_in_the_gms_own_browser(gm, visitor):
    gm.new_table("d20-basic", demo=True)
    tv = visitor(storage_state=gm.page.context.storage_state())
    tv.page.goto(f"{gm.page.url}tv/")
    tv.connected()
    expect(tv.page.locator(".row")).to_have_count(8)

    def roll(expression):
        gm.page.get_by_label("Dice to roll").fill(expression)
        gm.act(gm.page.locator(".roller .primary"))

    last_roll = tv.page.locator("#last-roll")
    roll("3d6+100")
    roll("d8+200")
    expect(last_roll).to_contain_text("200")
    expect(gm.log).to_contain_text("200")
    gm.act(gm.button("Undo"))
    expect(last_roll).to_contain_text("100")
    gm.page.get_by_label("Secret").check()
    roll("d4+98765")
    gm.act(gm.button("End the fight"))
    expect(tv.page.locator("#lately")).to_contain_text("The fight ends")
    expect(last_roll).to_contain_text("100")
    tv.inspect("tv")
    gm.act(gm.button("Start the fight"))
    expect(tv.page.locator("#lately")).to_contain_text("A fight begins")
    expect(last_roll).not_to_contain_text("100")
    assert [one for one in tv.received if "98765" in one or "Goblin archer" in one] == []

    gm.page.get_by_label("Dice to roll").fill("2d6")
    expect(gm.page.locator(".odds")).to_contain_text("average 7")
    gm.page.locator(".odds g").nth(5).hover()
    expect(gm.page.locator(".odds output")).to_have_text("7: 16.67% · 7 or more: 58.33%")
