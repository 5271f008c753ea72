import pytest
from django.test import Client

from tests.cast import Member


def link_up(cast):
    link = cast.gm.api("POST", "tv").json()
    tv = Member("TV", cast.table, account=False)
    tv.token, tv.browser = link["token"], Client()
    tv.page = tv.browser.get(f"/tv/{tv.token}/", follow=True)
    return tv


@pytest.fixture
def tv(cast):
    cast.player.add("Brakka")
    return link_up(cast)


def test_the_link_opens_the_screen_with_the_join_code_which_players_are_not_shown(cast, tv):
    assert "Brakka" in tv.page.text
    assert cast.code in tv.page.text
    for_a_player = cast.player.browser.get(f"/tables/{cast.table}/tv/").text
    assert "Brakka" in for_a_player
    assert cast.code[:5] not in for_a_player


def test_the_tv_only_watches(cast, tv):
    seat = next(one["id"] for one in cast.gm.view()["seats"] if one["name"] == "TV")
    replies = [
        tv.attempt("roll", expression="d6"),
        tv.api("POST", "whispers", {"to": [cast.gm.seat], "text": "Hello"}),
        tv.api("POST", "nights"),
        tv.api("POST", "tv"),
        tv.api("PATCH", f"seats/{seat}", {"name": "Telly"}),
        cast.gm.api("PATCH", f"seats/{seat}", {"role": "player"}),
        cast.player.api("POST", "tv"),
        cast.player.api("DELETE", "tv"),
    ]
    assert {reply.status_code for reply in replies} == {403}
    assert cast.gm.api("POST", "whispers", {"to": [seat], "text": "Psst"}).status_code == 422


def test_a_new_link_or_revoking_shuts_out_the_old_one(cast, tv):
    newer = link_up(cast)
    assert tv.browser.get(f"/tv/{tv.token}/").status_code == 404
    assert newer.api("GET", "").status_code == 200
    cast.gm.api("DELETE", "tv")
    assert newer.api("GET", "").status_code == 401


def test_a_guest_who_tries_the_link_keeps_their_seat(cast, tv):
    cast.guest.browser.get(f"/tv/{tv.token}/", follow=True)
    assert cast.guest.browser.cookies[f"seat_{cast.table}"].value == cast.guest.token
