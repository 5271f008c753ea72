"""Three people play the Valley, with the pack that loaded_site.py stacks.

The host holds 2H 3H 2D 2C 3C; Ann, who is Evil, 2S 3S 9H 9D 10C; and Bob 4H 5H 4D 4C 5C.
"""

from playwright.sync_api import expect

STEP = ".prompt.mine"


def test_three_people_play_to_the_end_and_read_the_true_story(gm, visitor):
    gm.new_table("valley-of-evil")
    link = gm.invite_link()
    ann = visitor(phone=True).join(link, "Ann")
    bob = visitor(phone=True, color_scheme="dark").join(link, "Bob <b> & Co")
    watcher = visitor().join(link, "Wanda", onlooker=True)
    people = [gm, ann, bob]
    gm.act(gm.button("Start the game"))
    for person, side in zip(people, ["Good", "Evil", "Good"], strict=True):
        expect(person.page.locator(".allegiance")).to_have_text(f"You are {side}.")

    def step(person, button, told, *, card=None, whom=None, inspect=None):
        """Pick a card, press a button, and wait until everyone is told."""
        box = person.page.locator(STEP)
        if card:
            picked = box.locator(f'.held button[value="{card}"]')
            picked.click()
            expect(picked).to_have_attribute("aria-pressed", "true")
        if whom:
            box.locator("summary", has_text=button).click()
        control = box.get_by_role("button", name=whom or button).first
        expect(control).to_be_enabled()
        if inspect:
            person.inspect(f"valley-{inspect}")
        person.act(control)
        for other in people:
            expect(other.log).to_contain_text(told)

    step(gm, "Pass", "calls it a Diamond", card="KD", whom="Ann", inspect="pass")
    expect(ann.page.locator(f"{STEP} .held")).to_be_focused()
    step(ann, "Accept it", "Ann accepts the card.")
    step(ann, "Discard the 9", "Ann discards a different card.", card="9D")
    step(gm, "Suspect", "the Suspect.", card="KC", whom="Bob")
    # A Good player is shown the same step as one who could strike.
    expect(gm.button("Evil Strike")).to_be_disabled()
    step(gm, "End", "ends their turn.")

    step(ann, "Test", "Ann tests Bob", card="QC")
    step(bob, "Hide the 4 of Diamonds", "shows Ann the rest.")
    step(ann, "Evil Strike", "Ann makes an Evil Strike on Bob", inspect="strike")
    step(bob, "Defend with the 4", "survives.", card="4H", inspect="struck")
    expect(bob.button("Keep it")).to_be_disabled()
    step(bob, "draw again", "draws a Spade, and discards it.", inspect="replace")
    step(bob, "Keep it", "draws a replacement.")
    expect(ann.page.locator(".held .playing-card")).to_have_count(5)
    expect(ann.log).to_contain_text("You draw the Queen of Hearts.")

    step(bob, "Avoid corruption", "to avoid corruption.")
    step(gm, "Attack", "attacks Bob", card="JD")
    step(bob, "Be eliminated", "is eliminated.")
    step(ann, "Skip", "Ann skips", card="7C")
    step(gm, "Quest", "calls a Quest.", card="JH")
    step(ann, "Add the 9", "Ann is ready.", card="9H", inspect="pledge")
    assert not any("playing-card" in one or " of Spades" in one for one in watcher.received)
    step(gm, "Add the 2", "Good wins.", card="2H")

    for person in [*people, watcher]:
        expect(person.page.locator(".ending h2")).to_contain_text("Good wins")
        expect(person.page.locator(".unmasked .playing-card")).to_have_count(15)
        expect(person.page.locator(".story").first).to_contain_text("Ann makes an Evil Strike")
    bob.inspect("valley-over")
    gm.inspect("valley-over-laptop")

    gm.act(gm.button("Rematch"))
    ann.act(ann.button("Propose a draw"))
    bob.act(bob.button("Agree to a draw"))
    watcher.inspect("valley-watching")
    gm.act(gm.button("Agree to a draw"))
    expect(ann.page.locator(".ending h2")).to_have_text("A draw")


def test_what_was_tapped_is_passed_though_the_socket_lags(gm, visitor):
    gm.new_table("valley-of-evil")
    link = gm.invite_link()
    ann = visitor(phone=True).join(link, "Ann")
    visitor().join(link, "Bob")
    gm.act(gm.button("Start the game"))
    gm.page.locator("#pass-to-whom summary").click()
    gm.page.evaluate(
        """() => {
          const {send} = WebSocket.prototype;
          WebSocket.prototype.send = function (m) { setTimeout(() => send.call(this, m), 900); };
        }"""
    )
    for control in ('.held [value="2H"]', '.held [value="3C"]', '#pass-to-whom :text-is("Ann")'):
        gm.page.locator(control).dispatch_event("click")
    expect(ann.log).to_contain_text("calls it a Club")
    expect(gm.page.locator(".held .playing-card")).to_have_count(5)
    expect(gm.page.get_by_role("img", name="3 of Clubs")).to_have_count(0)
