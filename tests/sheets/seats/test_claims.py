from datetime import timedelta

import pytest
from django.utils import timezone

from sheets.core import state
from sheets.seats.models import Claim
from sheets.seats.services import claims
from tests.cast import Cast, new_client

pytestmark = pytest.mark.django_db


def ask(cast, seat=None):
    browser = new_client()
    browser.get(f"/join/{cast.code}/")
    browser.post(f"/join/{cast.code}/claim/", {"seat": seat or cast.guest.seat})
    return browser


def decide(member, confirm):
    claim = Claim.objects.earliest("created")
    return member.api("POST", f"claims/{claim.id}", {"confirm": confirm}).status_code


def test_only_guests_can_be_asked_for():
    cast = Cast("bullet-poker")
    cast.gm.call("POST", "bots")
    listed = cast.anonymous.call("GET", f"/join/{cast.code}")
    assert [seat["name"] for seat in listed] == ["Guest", "Onlooker"]
    for member in (cast.gm, cast.player):
        refused = cast.anonymous.api("POST", f"/join/{cast.code}/claims/{member.seat}")
        assert refused.status_code == 404


def test_a_claim_opens_nothing_until_the_host_confirms_and_then_everyone_is_told():
    cast = Cast("valley-of-evil")
    cast.gm.do("start")
    hand = cast.guest.view()["state"]
    claimed = cast.anonymous.call("POST", f"/join/{cast.code}/claims/{cast.guest.seat}")
    cast.anonymous.token = claimed["token"]
    assert cast.anonymous.api("GET", "").status_code == 401
    assert cast.gm.call("GET", "claims")[0]["number"] == claimed["number"]
    assert cast.player.call("GET", "claims") == []
    assert [decide(one, True) for one in (cast.player, cast.guest, cast.gm)] == [403, 403, 200]
    assert cast.anonymous.view()["state"] == hand
    assert cast.guest.api("GET", "").status_code == 401
    assert cast.player.log()[-1] == "GM gives Guest’s seat to another device."


def test_whoever_sits_in_the_seat_is_shown_the_claim_and_can_refuse_it(cast):
    browser = ask(cast)
    assert "That is not me" in cast.guest.browser.get(f"/tables/{cast.table}/").text
    assert decide(cast.guest, False) == 200
    assert "not let into that seat" in browser.get(f"/join/{cast.code}/claim/", follow=True).text
    assert cast.guest.api("GET", "").status_code == 200


def test_asking_twice_is_one_claim_and_confirming_one_of_two_drops_the_other(cast):
    first = ask(cast)
    first.post(f"/join/{cast.code}/claim/", {"seat": cast.guest.seat})
    second = ask(cast)
    assert len(cast.gm.call("GET", "claims")) == 2
    decide(cast.gm, True)
    assert cast.gm.call("GET", "claims") == []
    assert [one.get(f"/tables/{cast.table}/").status_code for one in (first, second)] == [200, 404]


def test_claims_lapse_and_cannot_pile_up(cast):
    for _ in range(claims.MAX_CLAIMS + 2):
        ask(cast)
    assert len(cast.gm.call("GET", "claims")) == claims.MAX_CLAIMS
    Claim.objects.update(created=timezone.now() - timedelta(hours=2))
    assert claims.waiting(state.read(cast.table)) == []
