"""Whispers' drafts, the phone's news strip, and what a TV must do unaided."""

import re

from playwright.sync_api import expect

from tests.browser.test_running import seat_a_player

PLAYING = """() => { const video = document.querySelector("video");
  return !navigator.wakeLock && video && !video.paused && video.videoWidth > 0; }"""
FITS = "box => box.scrollHeight <= box.clientHeight + 1"


def test_a_whispers_draft_keeps_its_recipients(gm, visitor):
    gm.new_table("d20-basic")
    link = gm.invite_link()
    ana = visitor(phone=True).join(link, "Ana")
    ben = visitor().join(link, "Ben")
    ana.show("log")
    ana.button("Whisper").click()
    ticks = ana.page.locator("#whisper").get_by_role("checkbox")
    ticks.first.uncheck()
    ticks.last.check()
    ana.page.get_by_label("Your words").fill("I took the ring")
    for leave in (lambda: ana.page.keyboard.press("Escape"), ana.page.reload):
        leave()
        ana.connected()
        ana.show("log")
        with ana.page.expect_response(re.compile("/whispers/")):
            ana.button("Whisper").click()
        expect(ticks.last).to_be_checked()
        expect(ticks.first).not_to_be_checked()
    ana.inspect("whisper-phone")
    ana.page.get_by_label("Your words").press("Enter")
    expect(ben.log).to_contain_text("whispers to Ben: I took the ring")


def test_the_news_strip_tells_of_every_fall_and_the_phone_stays_awake(gm, visitor):
    gm.new_table("d20-basic", demo=True)
    ana = seat_a_player(gm, visitor)
    ana.page.wait_for_function(PLAYING)
    gm.page.keyboard.press("o")
    gm.page.get_by_label("Damage, or healing").fill("100")
    gm.page.get_by_label("Damage, or healing").press("Enter")
    strip = ana.page.locator("#latest .entry")
    expect(strip.get_by_text("is dead").filter(visible=True)).to_have_count(5)
    assert strip.evaluate(FITS)
    ana.inspect("news-phone")


def test_the_tv_stays_awake_and_cuts_off_neither_dice_nor_a_handout(visitor, server):
    gm = visitor()
    gm.sign_up("Bard")
    token = server.run("token", "Bard").strip()
    gm.new_table("d20-basic", demo=True)
    tv = visitor(storage_state=gm.page.context.storage_state())
    tv.page.set_viewport_size({"width": 1366, "height": 768})
    tv.page.clock.install()
    tv.page.goto(f"{gm.page.url}tv/")
    tv.connected()
    tv.page.wait_for_function(PLAYING)
    gm.page.get_by_label("Dice to roll").fill("60d6")
    gm.act(gm.page.locator(".roller .primary"))
    expect(tv.page.locator("#last-roll .die")).to_have_count(60)
    assert tv.page.locator("#last-roll").evaluate(FITS)
    tv.inspect("tv-dice")

    text = "\n\n".join(f"Verse {n}. " + "The well breathes at night. " * 5 for n in range(1, 15))
    with server.http(token) as api:
        handouts = f"tables/{gm.page.url.split('/')[-2]}/handouts"
        handout = api.post(handouts, json={"name": "The ballad", "text": text}).json()
        api.post(f"{handouts}/{handout['id']}/show", json={"to_all": True})
    counter = tv.page.locator("#shown-page")
    expect(counter).to_contain_text("Page 1 of")
    assert tv.page.locator("#last-roll").evaluate(FITS)
    tv.inspect("tv-handout")
    for page in range(2, int(counter.text_content().split()[-1]) + 1):
        tv.page.clock.fast_forward(120_000)
        expect(counter).to_contain_text(f"Page {page} of")
    expect(tv.page.get_by_text("Verse 14.")).to_be_in_viewport(ratio=0.9)
