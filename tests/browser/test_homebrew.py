"""A GM makes things in the one form, and the table plays with them."""

from playwright.sync_api import expect

from tests.browser.test_campaign import from_the_menu
from tests.browser.test_things import ACT, opened
from tests.pdfs import text_of

THINGS = {
    "Spear +1": (
        {"use.attack": "melee", "use.damage": "1d6"},
        ["To hit", "Damage"],
        "+1 to hit, +1 damage. Melee attack (STR) on one target: 1d6 damage.",
    ),
    "Ring of protection": ({}, ["Defense"], "+1 Defense."),
    "Wand of sparks": ({"use.damage": "1d4", "uses": "3"}, [], "1d4 damage. 3 uses."),
    "Cure wounds": (
        {"kind": "ability", "use.healing": "1d8", "uses": "1", "recharge": "rest"},
        [],
        "heals 1d8. 1 use, back after a rest.",
    ),
    "Fireball": (
        {"kind": "ability", "use.damage": "3d6", "use.targets": "several", "use.save": "dex"},
        [],
        "3d6 damage; Dexterity save against 15 for half.",
    ),
}


def fill_in(person, name, fields, bonuses=()):
    form = person.page.locator("#thing-form")
    for path, text in {"name": name, **fields}.items():
        field = form.locator(f'[name="{path}"]')
        is_list = field.evaluate("field => field.matches('select')")
        (field.select_option if is_list else field.fill)(text)
    for label in bonuses:
        form.get_by_label("Add a bonus", exact=True).select_option(label=label)
    return form


def send(form):
    form.locator("button.primary").click()
    expect(form).to_be_hidden()


def test_a_gm_makes_five_things_and_runs_a_fight_with_them(gm, visitor):
    gm.new_table("d20-basic")
    table = gm.page.url
    ana = visitor(phone=True).join(gm.invite_link(), "Ana")
    assert ana.page.evaluate(ACT, ["random-character", None, {"name": "Wren"}])
    gm.page.goto(f"{table}settings/")
    gm.page.get_by_label("Critical hits House rule").check()
    gm.act(gm.button("Save the options"))
    gm.page.goto(table)
    gm.connected()

    gm.row("Wren").first.click()
    for name, (fields, bonuses, does) in THINGS.items():
        gm.button("Make a thing").click()
        expect(gm.page.locator("#thing-form")).to_be_visible()
        form = fill_in(gm, name, fields, bonuses)
        expect(form.locator("#thing-preview")).to_contain_text(does)
        if bonuses[1:]:
            gm.inspect("homebrew-form")
        send(form)
        expect(ana.page.locator(".things")).to_contain_text(name)

    hiring = from_the_menu(gm, "Add a hireling")
    hiring.get_by_label("Name").fill("Tam")
    gm.act(hiring.get_by_role("button", name="Hire"))
    stats = {"hp": 90, "defense": 14, "attack": 4}
    assert gm.page.evaluate(ACT, ["add-foes", None, {"name": "Troll", "stats": stats}])
    gm.act(gm.button("Start the fight"))
    expect(gm.log).to_contain_text("Tam")
    gm.row("Wren").first.click()

    # A face hits if it and the bonus make 14. The troll saves with +1, so it fails on 13 or less.
    spear = opened(gm, "Spear +1")
    expect(spear).to_contain_text("Spear +1: 1")
    bonus = int(spear.locator("summary span b").first.inner_text().replace("−", "-"))
    at_the_troll = spear.get_by_role("button", name="Troll")
    expect(at_the_troll).to_contain_text(f"{5 * (21 - (14 - bonus))}%")
    expect(opened(gm, "Fireball").locator("label", has_text="Troll")).to_contain_text("65%")
    ana.use_real_dice()
    opened(gm, "Spear +1")
    gm.act(at_the_troll)
    ana.type_dice(20)
    ana.type_dice(3)
    ana.type_dice(4)
    expect(gm.log).to_contain_text("critical", ignore_case=True)
    expect(gm.row("Troll")).to_contain_text("82")  # 3 + 4, and the spear's 1
    ana.use_real_dice(on=False)
    gm.act(gm.button("End the fight"))
    ana.act(opened(ana, "Wand").get_by_role("button", name="Troll"))
    expect(ana.page.locator(".picker.thing", has_text="Wand")).to_contain_text("2 left")

    stash = from_the_menu(gm, "The party’s stash")
    stash.locator("#stash-found [name=money]").fill("300")
    gm.act(stash.get_by_role("button", name="To the stash"))
    gm.act(stash.get_by_role("button", name="Split: 300 sp each"))
    expect(stash).to_contain_text("The stash is empty.")
    gm.page.keyboard.press("Escape")

    gm.row("Wren").first.click()
    gm.button("More for Wand of sparks").click()
    with gm.page.expect_download() as card:
        gm.page.get_by_role("link", name="Print its card").click()
    words = text_of(card.value.path().read_bytes())
    assert "Wand of sparks" in words
    assert "3 uses" in words
    assert "Fireball" not in words


def test_a_player_shops_and_proposes(gm, visitor):
    gm.new_table("d20-basic")
    table = gm.page.url
    ana = visitor(phone=True).join(gm.invite_link(), "Ana")
    assert ana.page.evaluate(ACT, ["random-character", None, {"name": "Wren"}])
    expect(ana.button("Propose a thing")).to_be_visible()
    expect(ana.button("On sale")).to_be_hidden()

    gm.page.goto(f"{table}compendium/")
    gm.button("A dozen spells").click()
    expect(gm.page.locator("#entries li")).to_have_count(24)
    gm.button("Make a thing").click()
    form = fill_in(gm, "Free sample", {"price": "0", "use.healing": "a lot"})
    form.get_by_label("On sale").check()
    form.locator("button.primary").click()
    expect(form.locator(".error")).to_contain_text("dice such as 2d6")
    send(fill_in(gm, "Free sample", {"use.healing": "1"}))
    expect(gm.page.locator("#entries li")).to_have_count(25)
    gm.inspect("homebrew-compendium")

    ana.button("On sale").click()
    for bought in ("Free sample", "Free sample × 2"):
        with ana.page.expect_response(lambda reply: "search=" in reply.url):
            ana.button("Buy Free sample").press("Enter")
        expect(ana.page.locator(".things")).to_contain_text(bought)
    ana.inspect("homebrew-shop")
    assert "Heron" not in ana.page.content()
    ana.page.locator("#compendium [data-close]").click()
    ana.button("Propose a thing").click()
    form = fill_in(ana, "Lucky coin", {}, ["Saves"])
    ana.inspect("homebrew-proposal")
    send(form)

    gm.page.goto(table)
    gm.button("Ana proposes “Lucky coin”").click()
    gm.button("Accept, and give it to Wren").click()
    expect(ana.page.locator(".things")).to_contain_text("+1 saves.")
