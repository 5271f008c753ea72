"""Three people play the Valley. The deal is random, so each step is read off their screens."""

from playwright.sync_api import expect

from tests.browser.circle import whoever

STEP = ".prompt.mine"
READY = ":not([aria-disabled], :disabled)"


def pick(person, suit):
    """Tap a card of the suit, if there is one that may be picked."""
    card = person.page.locator(f".held button:enabled:has(.{suit})").first
    if not card.count():
        return False
    card.click()
    expect(card).to_have_attribute("aria-pressed", "true")
    return True


def action(person, name):
    return person.page.locator(f'{STEP} [data-act="{name}"]{READY}')


def choose_whom(person, picker):
    if not person.page.locator(picker).count():
        return None
    person.page.locator(f"{picker} summary").click()
    return person.page.locator(f"{picker} .targets button").first


def choose_action(person, done):
    """Each kind of action is tried once where the cards allow. Attacks then bring the end."""
    if person.page.locator(".moves .primary").count():
        return "avoid", action(person, "avoid")
    suits = ("heart", "diamond", "club", "spade")
    wishes = [("pass", "heart"), ("suspect", "club"), ("test", "club"), ("quest", "heart")]
    wishes = [wish for wish in wishes if wish[0] not in done]
    wishes += [("attack", "diamond"), ("attack", "spade"), ("suspect", "club")]
    for name, suit in [*wishes, *(("skip", suit) for suit in suits)]:
        if not pick(person, suit):
            continue
        if name in ("pass", "suspect"):
            if target := choose_whom(person, {"pass": "#pass-to-whom"}.get(name, "#suspect-whom")):
                return name, target
        elif action(person, name).count():
            return name, action(person, name)
    raise AssertionError("No action is on offer.")


def choose_step(person, done):
    page = person.page
    if action(person, "end-turn").count():
        return "end-turn", action(person, "end-turn")
    if page.locator(".moves .wide").count():
        return choose_action(person, done)
    kind = page.locator(STEP).get_attribute("class").split()[1]
    if kind == "prompt-defend" and kind in done:
        return kind, person.button("Be eliminated")
    any(pick(person, suit) for suit in ("heart", "diamond", "club", "spade"))
    return kind, action(person, "answer").first


def test_three_people_play_to_the_end_and_read_the_true_story(gm, visitor):
    gm.new_table("valley-of-evil")
    link = gm.invite_link()
    ann = visitor(phone=True).join(link, "Ann")
    bob = visitor(phone=True, color_scheme="dark").join(link, "Bob <b> & Co")
    watcher = visitor().join(link, "Wanda", onlooker=True)
    people = [gm, ann, bob]
    gm.act(gm.button("Start the game"))
    sides = [person.page.locator(".allegiance").inner_text() for person in people]
    assert sorted(sides) == ["You are Evil.", "You are Good.", "You are Good."]

    done, inspected = set(), set()
    while not (person := whoever(people, f"{STEP}, .ending")).page.locator(".ending").count():
        step = person.page.locator(STEP).element_handle()
        name, control = choose_step(person, done)
        if "quest" not in done:  # until one is shown, no card reaches somebody who only watches
            assert not any("playing-card" in one or " of Spades" in one for one in watcher.received)
        if name not in inspected and (name in ("pass", "prompt-pledge")):
            person.inspect(f"valley-{name}")
            inspected.add(name)
        person.act(control)
        done.add(name)
        step.wait_for_element_state("hidden")
        latest = person.log.locator(".entry").evaluate_all("all => all.map(one => one.id)")
        for other in people:  # a tap on a screen that is behind would be refused
            expect(other.page.locator(f"#{latest[0]}, #{latest[-1]}")).to_have_count(2)

    for person in [*people, watcher]:
        expect(person.page.locator(".ending h2")).to_contain_text("wins")
        expect(person.page.locator(".unmasked .playing-card")).to_have_count(15)
        expect(person.page.locator(".story").first).to_contain_text("begins as Evil")
    bob.inspect("valley-over")
    gm.inspect("valley-over-laptop")

    gm.act(gm.button("Rematch"))
    ann.act(ann.button("Propose a draw"))
    bob.act(bob.button("Agree to a draw"))
    watcher.inspect("valley-watching")
    gm.act(gm.button("Agree to a draw"))
    expect(ann.page.locator(".ending h2")).to_have_text("A draw")
