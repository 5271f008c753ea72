"""What a phone needs beyond a narrow layout."""

from playwright.sync_api import expect

# Over plain HTTP there is no wake lock, so this one stands in and counts those held.
WAKE_LOCK = """window.held = 0;
navigator.wakeLock = {async request() {
  held++;
  return {released: false, release() { held -= !this.released; this.released = true; }};
}}"""
ICON_SIZES = """async () => {
  const manifest = await (await fetch(document.querySelector("[rel=manifest]").href)).json();
  const loaded = manifest.icons.map(async icon =>
    createImageBitmap(await (await fetch(icon.src)).blob()));
  return (await Promise.all(loaded)).map(image => [image.width, image.height]);
}"""


def test_the_manifest_has_the_icons_that_phones_ask_for(visitor):
    page = visitor(phone=True).page
    page.goto("/")
    assert page.evaluate(ICON_SIZES) == [[192, 192], [512, 512]]


def test_the_screen_stays_awake_for_as_long_as_a_fight_lasts(gm, visitor):
    gm.new_table("d20-basic", demo=True)
    ana = visitor(phone=True)
    ana.page.add_init_script(WAKE_LOCK)
    ana.join(gm.invite_link(), "Ana")
    ana.page.wait_for_function("() => held === 1")
    gm.act(gm.button("End the fight"))
    ana.page.wait_for_function("() => held === 0")


def test_nothing_moves_for_someone_who_asks_for_less_motion(gm, visitor):
    gm.new_table("d20-basic")
    link, animated = gm.invite_link(), {}
    for wish in ("no-preference", "reduce"):
        person = visitor(reduced_motion=wish).join(link, wish)
        person.act(person.button("d20"))
        expect(person.log.locator(".fresh", has_text=wish).locator(".die")).to_be_visible()
        animated[wish] = person.page.evaluate(
            """[...document.querySelectorAll("*")]
               .some(one => getComputedStyle(one).animationName !== "none")"""
        )
    assert animated == {"no-preference": True, "reduce": False}
