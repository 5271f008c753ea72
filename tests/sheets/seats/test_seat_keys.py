from django.test import Client

from tests.cast import Cast
from tests.server import PASSWORD


def test_a_guest_joins_with_a_name_and_keeps_everything_on_making_an_account(cast):
    phone = Client()
    phone.post(f"/join/{cast.code}/", {"name": "Ana"})
    phone.post(f"/tables/{cast.table}/actions/random-character/")
    name = cast.gm.view()["characters"][0]["name"]
    old_cookies = {key: morsel.value for key, morsel in phone.cookies.items()}
    phone.post("/accounts/sign-up/", {"username": "ana", "password": PASSWORD})
    phone.post("/seats/keep/", {"seat": cast.gm.view()["seats"][-1]["id"]})

    laptop = Client()
    laptop.post("/accounts/login/", {"username": "Ana", "password": PASSWORD})
    home = laptop.get("/").content.decode()
    assert name in home and "The Sunken Keep" in home
    stale = Client()
    stale.cookies.load(old_cookies)
    assert stale.get(f"/tables/{cast.table}/").status_code == 404


def test_a_returning_guest_gets_their_seat_back_and_the_old_key_dies(cast):
    character = cast.guest.add("Pell")
    assert cast.player.api("POST", f"seats/{cast.guest.seat}/token").status_code == 403
    token = cast.gm.api("POST", f"seats/{cast.guest.seat}/token").json()["token"]
    assert cast.guest.api("GET", "").status_code == 401
    new_phone = Client()
    new_phone.get(f"/seat/{token}/")
    hurt = {"actor": character, "params": '{"amount": 1}'}
    assert new_phone.post(f"/tables/{cast.table}/actions/damage/", hurt).status_code == 204


def test_the_gm_cannot_get_a_key_to_a_seat_that_has_an_account(cast):
    assert cast.gm.api("POST", f"seats/{cast.player.seat}/token").status_code == 409


def test_a_guests_token_is_good_for_its_seat_alone(cast):
    assert cast.guest.api("GET", f"/tables/{Cast(prefix='Other').table}").status_code == 404
