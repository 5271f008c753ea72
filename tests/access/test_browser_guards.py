"""What keeps another site, or a user's own text, from acting in somebody's browser."""

import re
from html.parser import HTMLParser

import pytest

from tests.access.routes import ROUTES
from tests.access.routes.rules import OK
from tests.access.scene import ROLES
from tests.cast import new_client
from tests.server import PASSWORD

PAGES = [route for route in ROUTES if not route.is_api]
CSRF_SECRET = "c" * 32


def able_to(route):
    return next((role for role in ROLES if route.who[role] == OK), "gm")


class Markup(HTMLParser):
    """Lists what the policy would block, since that would fail in silence."""

    def __init__(self, html):
        super().__init__()
        self.blocked = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        inline = tag == "script" and "src" not in given and "json" not in given.get("type", "")
        loaded = given.get("src") or (given.get("href") if tag == "link" else "") or ""
        if inline or tag == "style" or re.match(r"(https?:)?//", loaded):
            self.blocked.append(f"<{tag} {loaded}>")
        self.blocked += [name for name in given if re.match(r"style$|on\w|hx-on", name)]


def test_every_page_forbids_inline_and_foreign_code_and_needs_none(scene):
    for route in (one for one in PAGES if one.method == "GET"):
        reply = scene.visit(able_to(route), route)
        policy = dict(part.split(" ", 1) for part in reply["Content-Security-Policy"].split("; "))
        assert policy == {
            "default-src": "'self'",
            "img-src": "'self' data: blob:",
            "object-src": "'none'",
            "base-uri": "'none'",
            "form-action": "'self'",
            "frame-ancestors": "'none'",
        }, route.line
        assert reply["X-Content-Type-Options"] == "nosniff", route.line
        assert reply["Referrer-Policy"] == "same-origin", route.line  # links hold keys
        assert "Access-Control-Allow-Origin" not in reply, route.line
        if "html" in reply["Content-Type"]:
            assert Markup(reply.content.decode()).blocked == [], route.line


def post(scene, route, headers):
    role = able_to(route)
    client = scene.browser(role, enforce_csrf_checks=True)
    client.cookies["csrftoken"] = CSRF_SECRET
    with scene.trying(route):
        return scene.send(role, **scene.request(route), headers=headers, client=client)


def test_every_change_from_a_page_needs_its_token_and_its_own_origin(scene):
    for route in (one for one in PAGES if one.method != "GET"):
        for headers in [{}, {"X-CSRFToken": CSRF_SECRET, "Origin": "http://elsewhere.example"}]:
            reply = post(scene, route, headers)
            cause = "not at the address" if headers else "out of date"
            assert reply.status_code == 403 and cause in reply.text, route.line


@pytest.mark.parametrize(
    ("token", "origin", "status"),
    [
        (CSRF_SECRET, "http://testserver", 302),
        ("d" * 32, "http://testserver", 403),
        (CSRF_SECRET, "null", 403),
        (CSRF_SECRET, "http://testserver:81", 403),
        (CSRF_SECRET, "http://testserver.elsewhere.example", 403),
    ],
)
def test_only_the_right_token_from_the_very_same_origin_will_do(cast, token, origin, status):
    client = new_client(enforce_csrf_checks=True, headers={"X-CSRFToken": token, "Origin": origin})
    client.cookies = cast.gm.browser.cookies
    client.cookies["csrftoken"] = CSRF_SECRET
    assert client.post(f"/tables/{cast.table}/rename/", {"name": "New"}).status_code == status


def test_cookies_open_nothing_in_the_api_which_has_no_csrf_check(cast):
    for member in (cast.gm, cast.guest):
        assert member.browser.get(f"/api/v1/tables/{cast.table}").status_code == 401
    cast.outsider.browser.cookies = cast.gm.browser.cookies
    bearer = {"Authorization": f"Bearer {cast.outsider.token}"}
    reply = cast.outsider.browser.get(f"/api/v1/tables/{cast.table}", headers=bearer)
    assert reply.status_code == 404


def test_scripts_and_other_sites_cannot_use_the_cookies_that_open_seats(cast):
    client = cast.anonymous.browser
    guest = client.post(f"/join/{cast.code}/", {"name": "Ana"}).cookies[f"seat_{cast.table}"]
    signed_up = client.post("/accounts/sign-up/", {"username": "ana", "password": PASSWORD})
    for cookie in (guest, signed_up.cookies["sessionid"]):
        assert cookie["httponly"] and cookie["samesite"] == "Lax"


@pytest.mark.parametrize("onward", ["//elsewhere.example", "https://elsewhere.example/", "/\\e.x"])
def test_signing_in_leads_to_no_other_site(cast, onward):
    cast.gm.user.set_password(PASSWORD)
    cast.gm.user.save()
    form = {"username": "GM", "password": PASSWORD, "next": onward}
    assert cast.anonymous.browser.post("/accounts/login/", form)["Location"] == "/"
