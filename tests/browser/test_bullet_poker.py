import re

from playwright.sync_api import expect

from tests.browser.circle import whoever


def test_three_people_play_to_the_end_and_have_a_rematch(gm, visitor):
    gm.new_table("bullet-poker")
    expect(gm.page.get_by_text("Invite 1 more, or add a bot.")).to_be_visible()
    link = gm.invite_link()
    ann = visitor(phone=True).join(link, "Ann")
    bob = visitor(phone=True, color_scheme="dark").join(link, "Bob <b> & Co")
    people = [gm, ann, bob]
    gm.inspect("bullet-lobby")
    gm.act(gm.button("Start the game"))

    die = ann.page.locator(".my-die .pips")
    face = die.get_attribute("aria-label")
    ann.page.reload()
    ann.connected()
    expect(die).to_have_attribute("aria-label", face)
    ann.inspect("bullet-call")
    gm.inspect("bullet-call-laptop")

    # Ann alone stands in the first round, so she gains a Bullet whatever her die.
    for _ in people:
        person = whoever(people, ".felt.mine")
        person.page.keyboard.press("s" if person is ann else "f")
        expect(person.page.locator(".felt.mine")).to_have_count(0)
    expect(bob.page.locator(".shown .pips")).to_have_attribute("aria-label", face)
    expect(bob.page.locator(".shown li")).to_have_text(re.compile(r"Ann\s+\+1 Bullet"))

    while (
        not (person := whoever(people, ".felt.mine, .deal, .verdict"))
        .page.locator(".verdict")
        .count()
    ):
        button = person.page.locator(".felt .primary")
        pressed = button.element_handle()
        person.act(button)
        pressed.wait_for_element_state("hidden")
    for person in people:
        expect(person.page.locator(".verdict")).to_contain_text("win")
    bob.inspect("bullet-over")
    gm.inspect("bullet-over-laptop")
    expect(ann.page.locator(".tally tbody tr")).to_have_count(3)

    gm.page.get_by_label("Long game").check()
    gm.act(gm.button("Rematch"))
    expect(ann.page.get_by_role("img", name="2 Bullets")).to_have_count(3)
    expect(ann.page.get_by_text("first to 5 Bullets")).to_be_visible()


def test_one_person_can_try_it_against_a_bot(gm):
    gm.new_table("bullet-poker")
    gm.act(gm.button("Add a bot"))
    expect(gm.page.get_by_text("Invite 1 more")).to_have_count(0)
    gm.act(gm.button("Start the game"))
    expect(gm.page.locator(".felt.mine")).to_be_visible()
    gm.act(gm.button("Fold"))
    expect(gm.log).to_contain_text(re.compile("Bot 1 (stands|folds)"))


def test_the_calls_do_not_appear_where_deal_was(gm, visitor):
    gm.new_table("bullet-poker")
    ann = visitor(phone=True).join(gm.invite_link(), "Ann")
    gm.act(gm.button("Start the game"))
    while not ann.page.locator(".deal").count():
        person = whoever([ann, gm], ".felt.mine, .deal")
        if person is gm or not ann.page.locator(".deal").count():
            pressed = person.page.locator(".deal, [data-act=fold]").element_handle()
            person.page.keyboard.press(pressed.get_attribute("data-key"))
            pressed.wait_for_element_state("hidden")
    deal = ann.page.locator(".deal").bounding_box()
    ann.inspect("bullet-deal")
    ann.page.keyboard.press("d")
    expect(ann.page.locator(".felt.mine")).to_be_visible()
    assert ann.page.locator(".calls").bounding_box()["y"] > deal["y"] + deal["height"]
