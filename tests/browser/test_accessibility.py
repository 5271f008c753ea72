"""The check that skips what it has seen still finds a fault on a screen that it has passed."""

from tests.browser.accessibility import violations

FAULTS = {
    "light, color-contrast": "heading.style.color = 'light-dark(#eee, #fff)'",
    "dark, color-contrast": "heading.style.color = 'light-dark(#000, #222)'",
    "markup, button-name": "heading.after(document.createElement('button'))",
}


def test_a_new_fault_on_a_known_screen_is_found_every_time(visitor):
    page = visitor().page
    for named, fault in FAULTS.items():
        page.goto("/accounts/login/")
        assert violations(page) == []
        page.locator("h1").evaluate(f"heading => {fault}")
        for _ in range(2):
            assert [found.partition(":")[0] for found in violations(page)] == [named]
