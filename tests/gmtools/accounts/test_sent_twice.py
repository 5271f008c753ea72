"""Two copies of one request to a real server, which both end signed in or seated."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server import PASSWORD, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), GMTOOLS_SIGNUP="open") as running:
        running.firsts = twice(running, running.setup_path, account("first"), at_once=True)
        yield running


def account(name):
    return {"username": name, "password": PASSWORD}


def twice(server, path, form, *, at_once):
    """Gives a browser for each reply. Neither copy carries what the other's reply set."""
    browsers = [server.http(), server.http()]
    browsers[0].get(path)
    browsers[1].cookies.update(browsers[0].cookies)
    form = form | {"csrfmiddlewaretoken": browsers[0].cookies["csrftoken"]}
    with ThreadPoolExecutor(2 if at_once else 1) as pool:
        replies = list(pool.map(lambda browser: browser.post(path, data=form), browsers))
    assert [reply.status_code for reply in replies] == [302, 302]
    # A third comes late: with the cookies of a reply, and the form as it was.
    assert browsers[0].post(path, data=form).status_code == 302
    return browsers


def test_the_first_account(server):
    assert all("Sign out first" in browser.get("/").text for browser in server.firsts)


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("invited", [False, True])
def test_making_an_account(server, invited, at_once):
    name = f"cat{invited}{at_once}"
    path = "/accounts/sign-up/"
    if invited:
        path = "/accounts/" + server.run("invite").strip().partition("/accounts/")[2]
    for browser in twice(server, path, account(name), at_once=at_once):
        assert f"Sign out {name}" in browser.get("/").text


def test_taking_a_seat(server):
    gm = server.http(server.run("token", "first").strip())
    for at_once in (False, True):
        table = gm.post("tables", json={"name": "Keep", "ruleset": "d20-basic"}).json()
        for browser in twice(
            server, f"/join/{table['join_code']}/", {"name": "Cat"}, at_once=at_once
        ):
            assert browser.get(f"/tables/{table['id']}/").status_code == 200
        seats = gm.get(f"tables/{table['id']}").json()["seats"]
        assert [seat["name"] for seat in seats] == ["first", "Cat"]
