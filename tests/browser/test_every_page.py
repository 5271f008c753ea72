"""Follows every link of the site, and checks each kind of page and dialog that it comes to:
its width, its accessibility, and that each of its forms acts once."""

from urllib.parse import urlsplit

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.pressing import press_every_form

LINKS = """[...document.querySelectorAll("a[href]")]
  .filter(link => link.origin === location.origin).map(link => link.pathname + link.search)"""
IS_PAGE = """async address =>
  (await fetch(address, {method: "HEAD"})).headers.get("content-type").startsWith("text/html")"""
# These open once their contents have come from the address that the button names.
FETCHED_DIALOGS = {"compendium": "[data-compendium]", "workbench": "[data-workbench]"}


def kind_of(address):
    route = resolve(urlsplit(address).path)
    return "-".join([route.url_name, *filter(None, [route.kwargs.get("ruleset_id")])])


def inspect_dialogs(person, name, seen):
    for dialog in person.page.locator("dialog").all():
        dialog_id = dialog.get_attribute("id")
        if f"dialog-{dialog_id}" not in seen:
            seen.add(f"dialog-{dialog_id}")
            opener = FETCHED_DIALOGS.get(dialog_id, f'[data-open="{dialog_id}"]')
            person.page.locator(opener).first.dispatch_event("click")
            expect(dialog).to_have_attribute("open", "")
            person.page.wait_for_function("() => !document.querySelector('.htmx-request')")
            person.inspect(f"{name}-{dialog_id}")
            press_every_form(person)
            person.page.keyboard.press("Escape")


def tour(person, label, *starts, leave_out=()):
    waiting, seen = list(starts), set()
    while waiting:
        address = waiting.pop(0)
        kind = kind_of(address)
        if kind in seen or kind.startswith(leave_out):
            continue
        seen.add(kind)
        if not person.page.evaluate(IS_PAGE, address):
            continue
        assert person.page.goto(address).status == 200, address
        person.page.wait_for_function("() => !document.querySelector('.htmx-request')")
        person.inspect(f"{label}-{kind}")
        if person.page.viewport_size == PHONE:
            assert person.small_targets() == [], kind
        inspect_dialogs(person, f"{label}-{kind}", seen)
        press_every_form(person)
        waiting += person.page.evaluate(LINKS)
    return seen


@pytest.mark.parametrize(
    "on_phone",
    [pytest.param(False, id="laptop", marks=pytest.mark.soak), pytest.param(True, id="phone")],
)
def test_as_a_gm(gm, on_phone):
    gm.new_table("d20-basic", demo=True)
    if on_phone:
        gm.page.set_viewport_size(PHONE)
    # The rules are one column of prose at any width.
    label, leave_out = ("phone", ()) if on_phone else ("laptop", ("rules",))
    seen = tour(gm, label, gm.page.url, leave_out=leave_out)
    assert {"home", "account", "table-settings", "character", "print", "prepare"} <= seen
    if on_phone:
        assert "rules-mini-quest" in seen


def test_as_a_visitor_with_no_account(gm, visitor):
    gm.new_table("d20-basic")
    stranger = visitor(phone=True)
    stranger.page.goto("/tables/nowhere/")
    stranger.inspect("visitor-not-found")
    starts = ("/accounts/login/", "/join/", gm.invite_link())
    seen = tour(stranger, "visitor", *starts, leave_out=("rules",))
    assert {"join", "sign-up", "password-reset"} <= seen
