"""Things on a sheet: their buttons, their odds, and a player's own rope."""

from playwright.sync_api import expect

from tests.rulesets.d20_basic.armory import BITE, CLAW, CURE, FIREBALL, RING, SPEAR, WAND

ACT = """async ([name, actor, params]) => {
  const {act} = await import("/static/sheets/js/actions.js");
  return act(name, {actor, params});
}"""


def give(gm, name, *things):
    gm.row(name).first.click()
    expect(gm.sheet.get_by_role("heading", name=name)).to_be_visible()
    actor = gm.sheet.locator('[data-act="add-gear"]').get_attribute("data-actor")
    for thing in things:
        assert gm.page.evaluate(ACT, ["give-thing", actor, {"thing": thing}])


def opened(person, name):
    picker = person.page.locator(".picker.thing", has_text=name)
    picker.locator("summary").first.click()
    return picker


def test_things_are_buttons_with_their_odds(gm, visitor):
    gm.new_table("d20-basic")
    ana = visitor(phone=True).join(gm.invite_link(), "Ana")
    assert ana.page.evaluate(ACT, ["random-character", None, {"name": "Wren"}])
    stats = {"hp": 90, "defense": 12, "attack": 4}
    assert gm.page.evaluate(ACT, ["add-foes", None, {"name": "Troll", "stats": stats}])
    table = gm.page.url
    gm.page.goto(f"{table}settings/")
    gm.page.get_by_label("Critical hits House rule").check()
    gm.page.get_by_label("Advantage House rule").check()
    gm.inspect("things-house-rules")
    gm.act(gm.button("Save the options"))
    expect(ana.sheet.locator(".fold", has_text="House rules")).to_contain_text("Critical hits")
    gm.page.goto(table)
    gm.connected()
    give(gm, "Wren", SPEAR, RING, WAND, CURE, FIREBALL)

    ana.page.get_by_label("Write down gear").fill("Rope")
    ana.page.keyboard.press("Enter")
    expect(ana.page.locator(".things")).to_contain_text("Rope")
    ana.act(opened(ana, "Wand").get_by_role("button", name="Troll"))
    expect(ana.page.locator(".picker.thing", has_text="Wand")).to_contain_text("2 left")
    ana.button("More for Ring of protection").click()
    expect(ana.button("Use up or drop one")).to_be_visible()
    ana.inspect("things-list")
    fireball = opened(ana, "Fireball")
    expect(fireball.locator("label", has_text="Troll").locator(".chance")).to_have_count(0)
    fireball.get_by_label("Troll").check()
    ana.inspect("things-fireball")
    assert ana.small_targets() == []
    ana.act(ana.button("Use Fireball"))
    expect(gm.log).to_contain_text("Wren uses Fireball on Troll.")

    # The troll saves with +1 against 14, so it fails on 12 or less.
    expect(opened(gm, "Fireball").locator("label", has_text="Troll")).to_contain_text("60%")
    regrows = {"name": "Regrows", "kind": "ability", "description": "Only fire stops it."}
    give(gm, "Troll", CLAW, BITE, regrows)
    expect(gm.sheet.locator(".trait")).to_have_text("Regrows. Only fire stops it.")
    expect(opened(gm, "Claw").get_by_role("button", name="Wren")).to_contain_text("%")
    gm.inspect("things-foe")
    assert "Regrows" not in "".join(ana.received)
