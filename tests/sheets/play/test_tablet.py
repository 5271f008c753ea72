"""A GM's browser that is handed to the players."""

import json
import time

import pytest

from sheets.base.http import picture_response
from sheets.core import lending
from sheets.core.models import Seat
from tests.cast import new_client
from tests.every_rpg import RPGS, gm_of

HTMX = {"HX-Request": "true"}


@pytest.fixture
def lent(cast):
    gm = cast.gm
    cast.hero, cast.other = gm.add("Bryn"), cast.player.add("Tansy")
    cast.troll = gm.add("Qztroll", npc=True, hidden=True)
    cast.at = f"/tables/{cast.table}/"
    cast.old_session = gm.browser.cookies["sessionid"].value
    assert gm.browser.post(f"{cast.at}tablet/hand-over/", {"pin": "2468"}).status_code == 302
    return cast


def act(lent, hero, action, actor, **params):
    form = {"actor": actor, "params": json.dumps(params)}
    return lent.gm.browser.post(f"{lent.at}tablet/{hero}/actions/{action}/", form, headers=HTMX)


def take_back(lent, pin):
    return lent.gm.browser.post(f"{lent.at}tablet/take-back/", {"pin": pin}, headers=HTMX)


@pytest.mark.parametrize("game", RPGS)
def test_a_heros_page_has_nothing_of_the_gms(db, game):
    gm = gm_of(game)
    hero = gm.add("Bryn")
    gm.add("Qztroll", npc=True, hidden=True)
    gm.attempt("roll", expression="d6 Qzsecret", secret=True)  # in one game the GM never rolls
    gm.browser.post(f"/tables/{gm.table}/tablet/hand-over/", {"pin": "2468"})
    page = gm.browser.get(f"/tables/{gm.table}/tablet/{hero}/").text
    assert "Qztroll" not in page and "Qzsecret" not in page
    assert "Bryn" in page and 'data-act="edit"' not in page


def test_the_api_takes_no_lent_browser(lent):
    for path in ("", "/log", "/export"):
        assert lent.gm.browser.get(f"/api/v1/tables/{lent.table}{path}").status_code == 401


def test_a_picture_that_the_gms_browser_keeps_is_kept_for_that_session_alone():
    assert picture_response(b"", kept=True)["Vary"] == "Cookie"


def test_a_hireling_who_is_hidden_again_leaves_the_tablet(lent):
    def seen():
        pages = (f"{lent.at}tablet/{path}" for path in ("", f"{lent.troll}/", f"{lent.other}/"))
        return {
            f"/tablet/{lent.troll}/" in lent.gm.browser.get(page, follow=True).text
            for page in pages
        }

    lent.gm.do("hire", lent.troll, seat=lent.player.seat)
    assert seen() == {True}
    lent.gm.do("mark", lent.troll, hidden=True)
    assert seen() == {False}


def test_a_seat_that_nobody_holds_rolls_as_the_gm_does_at_each_handing_over(cast):
    gm = cast.gm
    hero, other = gm.add("Bryn"), cast.guest.add("Tansy")
    for real_dice in (True, False, True):
        gm.call("PATCH", f"seats/{gm.seat}", {"real_dice": real_dice})
        seats = gm.call("POST", "tablet")["seats"]
        rolls = dict(Seat.objects.values_list("id", "real_dice"))
        assert (rolls[seats[hero]], rolls[seats[other]]) == (real_dice, False)


def test_every_address_leads_back_to_the_heroes(lent):
    for path in (
        "/",
        lent.at,
        f"{lent.at}prepare/",
        f"/characters/{lent.troll}/",
        "/accounts/",
        f"{lent.at}tablet/{lent.troll}/",
    ):
        page = lent.gm.browser.get(path, follow=True).text
        assert "Who are you?" in page and "Qztroll" not in page


def test_the_gm_is_signed_out_and_not_merely_redirected(lent):
    del lent.gm.browser.cookies[lending.LOAN]
    before = new_client()
    before.cookies["sessionid"] = lent.old_session
    for browser in (lent.gm.browser, before):
        assert browser.get(f"{lent.at}prepare/").status_code == 404


def test_actions_count_as_the_players(lent):
    assert act(lent, lent.hero, "roll", "", expression="d6").status_code == 204
    assert lent.gm.log()[-1].startswith("Bryn rolls")
    assert act(lent, lent.hero, "add-silver", lent.hero, amount=5).status_code == 403
    assert act(lent, lent.hero, "damage", lent.other, amount=1).status_code == 403
    assert act(lent, lent.troll, "roll", "", expression="d6").status_code == 404


def test_it_shows_the_gm_no_secret_of_a_player_who_has_a_phone(lent):
    lent.player.call("POST", "whispers", {"text": "Qzplot", "to": [lent.guest.seat]})
    page = lent.gm.browser.get(f"{lent.at}tablet/{lent.other}/").text
    assert "Tansy" in page and "Qzplot" not in page


def test_the_pin_brings_the_gm_back_and_one_tap_hands_over_again(lent):
    browser = lent.gm.browser
    assert take_back(lent, "1111").status_code == 422
    assert take_back(lent, "2468")["HX-Redirect"] == lent.at
    page = browser.get(lent.at).text
    assert "Qztroll" in page and "Pass the tablet" in page
    seats = len(lent.gm.view()["seats"])
    browser.post(f"{lent.at}tablet/hand-over/")
    assert browser.get(lent.at)["Location"] == f"{lent.at}tablet/"
    assert len(lent.gm.view()["seats"]) == seats


def test_guessing_has_to_wait(lent, monkeypatch):
    for guess in range(5):
        take_back(lent, f"000{guess}")
    assert "Wait 30 s" in take_back(lent, "2468")["HX-Trigger"]
    later = time.time() + 31
    monkeypatch.setattr(time, "time", lambda: later)
    assert take_back(lent, "2468").status_code == 200


def test_a_new_password_ends_the_loan(lent):
    lent.gm.user.set_password("another one entirely")
    lent.gm.user.save()
    assert take_back(lent, "2468").status_code == 403
    assert act(lent, lent.hero, "roll", "", expression="d6").status_code == 404
