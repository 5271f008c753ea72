import pytest

from tests.cast import Cast, new_client

pytestmark = pytest.mark.django_db


def page(member, path=""):
    return member.browser.get(f"/tables/{member.table}/{path}").text


def names(cast):
    return [seat["name"] for seat in cast.gm.view()["seats"]]


@pytest.mark.parametrize("game", ["bullet-poker", "valley-of-evil", "mini-quest"])
def test_the_board_follows_a_rename(game):
    gm = Cast(game, prefix="Old").gm
    gm.do(next(one["name"] for one in gm.view()["actions"] if one["name"] in ("start", "new-run")))
    assert "OldGM" in str(gm.view()["state"])
    gm.call("PATCH", f"seats/{gm.seat}", {"name": "Zed"})
    state = str(gm.view()["state"])
    assert "Zed" in state and "OldGM" not in state


def test_a_new_bot_takes_the_first_free_number():
    cast = Cast("bullet-poker")
    bots = [cast.gm.call("POST", "bots")["id"] for _ in range(3)]
    cast.gm.call("DELETE", f"seats/{bots[0]}")
    cast.gm.call("POST", "bots")
    assert names(cast)[4:] == ["Bot 2", "Bot 3", "Bot 1"]


def test_an_eleventh_player_is_told_that_they_can_only_watch():
    cast = Cast("bullet-poker")
    for _ in range(7):
        cast.gm.call("POST", "bots")
    browser, join = new_client(), f"/join/{cast.code}/"
    door = browser.get(join).text
    assert "seat is taken, but you can watch" in door and "Take a seat" not in door
    assert "so you are watching" in browser.post(join, {"name": "Late"}, follow=True).text
    joined = cast.anonymous.call("POST", "/join", {"code": cast.code, "name": "Later"})
    assert joined["role"] == "onlooker"


def test_the_host_is_offered_nothing_that_would_be_refused():
    solo = page(Cast("mini-quest").gm)
    assert "Make player" not in solo and "Make host" not in solo
    cast = Cast("bullet-poker", prefix="B")
    assert "Make player" in page(cast.gm) and "Make onlooker" in page(cast.gm)
    cast.gm.do("start")
    assert "Make onlooker" not in page(cast.gm)


def test_a_player_hands_their_seat_to_a_bot_and_takes_it_back():
    cast = Cast("bullet-poker")
    cast.gm.do("start")
    guest, leaving = cast.guest, page(cast.guest, "settings/")
    assert "Hand my seat to a bot" in leaving and "characters" not in leaving
    assert cast.player.api("PATCH", f"seats/{guest.seat}", {"bot": True}).status_code == 403
    guest.call("PATCH", f"seats/{guest.seat}", {"bot": True})
    assert "A bot is playing for you" in page(guest)
    guest.call("PATCH", f"seats/{guest.seat}", {"bot": False})
    assert "A bot is playing for you" not in page(guest)
