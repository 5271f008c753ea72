"""Chromium against the real server, under a host name that is not localhost, as phones are."""

import os
import shutil
import sys
from contextlib import closing
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import HOST, LAPTOP, PATIENCE, PHONE, Person
from tests.server import ROOT, Server

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
FIREFOX = os.environ.get("FIREFOX")  # the path of one to use in place of Chromium
NO_BROWSER = "Browser tests were skipped: install Chromium, or name it in the variable CHROMIUM."
_accounts = count(1)
expect.set_options(timeout=PATIENCE)


def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


# Not for the whole session: Playwright keeps an event loop running, in which Django won't query.
@pytest.fixture(scope="package")
def chromium():
    if not (CHROMIUM or FIREFOX):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield _firefox(playwright) if FIREFOX else _chromium(playwright)


def _chromium(playwright):
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    return playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def _firefox(playwright):
    """This channel drives an ordinary Firefox, where the default needs Playwright's own build."""
    preferences = {"network.dns.localDomains": HOST, "network.proxy.type": 0}
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=FIREFOX, firefox_user_prefs=preferences
    )


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("server") / "data"
    site = Server.ready(
        data, GMTOOLS_ALLOWED_HOSTS=HOST, GMTOOLS_SIGNUP="open", GMTOOLS_BOT_PAUSE="0.05"
    )
    site.program, site.folder = [sys.executable, "-m", "tests.browser.loaded_site"], ROOT
    with site as running:
        yield running


@pytest.fixture
def visitor(chromium, server):
    """`visitor(phone=True)` opens a browser of its own. Script and server errors fail the test."""
    people, logged = [], len(server.output)

    def open_browser(*, phone=False, at=server, **options):
        context = chromium.new_context(
            base_url=f"http://{HOST}:{at.port}",
            viewport=PHONE if phone else LAPTOP,
            has_touch=phone,
            **options,
        )
        people.append(Person(context.new_page()))
        return people[-1]

    yield open_browser
    for person in people:
        person.page.context.close()
    assert [error for person in people for error in person.errors] == []
    assert "Traceback" not in server.output[logged:], server.output[logged:]


@pytest.fixture
def gm(visitor, server):
    """Someone at a laptop with a new account, on the home page."""
    person = visitor()
    with closing(server.signed_up(f"GM{next(_accounts)}")) as client:
        session = {"name": "sessionid", "value": client.cookies["sessionid"]}
    person.page.context.add_cookies([session | {"url": f"http://{HOST}", "httpOnly": True}])
    person.page.goto("/")
    return person
