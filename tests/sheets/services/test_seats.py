from django.test import Client

from tests.cast import Cast, Member
from tests.server import PASSWORD


def test_a_guest_joins_with_a_name_and_keeps_everything_on_making_an_account(cast):
    phone = Client()
    phone.post(f"/join/{cast.code}/", {"name": "Ana"})
    phone.post(f"/tables/{cast.table}/actions/random-character/")
    name = cast.gm.view()["characters"][0]["name"]
    old_cookies = {key: morsel.value for key, morsel in phone.cookies.items()}
    phone.post("/accounts/sign-up/", {"username": "ana", "password": PASSWORD})

    laptop = Client()
    laptop.post("/accounts/login/", {"username": "Ana", "password": PASSWORD})
    home = laptop.get("/").content.decode()
    assert name in home and "The Sunken Keep" in home
    stale = Client()
    stale.cookies.load(old_cookies)
    assert stale.get(f"/tables/{cast.table}/").status_code == 404


def test_a_code_is_read_however_it_is_typed(cast):
    typed = f" {cast.code[:5].upper()}-{cast.code[5:]} "
    assert Client().get("/join/", {"code": typed}).url == f"/join/{cast.code}/"


def test_two_people_with_one_name_can_be_told_apart(cast):
    Member("Guest", account=False).join(cast.code)
    assert [seat["name"] for seat in cast.gm.view()["seats"]][-1] == "Guest 2"


def test_a_replaced_link_stops_working_and_the_seated_stay(cast):
    assert cast.player.api("POST", "join-code").status_code == 403
    assert "join_code" not in cast.player.view()
    new = cast.gm.api("POST", "join-code").json()["join_code"]
    assert Client().get(f"/join/{cast.code}/").status_code == 404
    assert Client().get(f"/join/{new}/").status_code == 200
    assert cast.guest.api("GET", "").status_code == 200


def test_a_removed_guest_is_out_and_their_character_stays_with_the_gm(cast):
    character = cast.guest.add("Pell")
    assert cast.player.api("DELETE", f"seats/{cast.guest.seat}").status_code == 403
    cast.gm.api("DELETE", f"seats/{cast.guest.seat}")
    assert cast.guest.api("GET", "").status_code == 401
    assert cast.guest.browser.get(f"/tables/{cast.table}/").status_code == 404
    assert cast.gm.sees(character)["owner"] is None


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


def test_the_gms_role_passes_whole_to_another_seat(cast):
    lurker = cast.gm.add("Lurker", hidden=True)
    assert cast.player.api("PATCH", f"seats/{cast.player.seat}", {"role": "gm"}).status_code == 403
    cast.gm.api("PATCH", f"seats/{cast.player.seat}", {"role": "gm"})
    assert cast.player.sees(lurker) and not cast.gm.sees(lurker)
    assert cast.gm.api("POST", "undo").status_code == 403
    assert cast.gm.api("DELETE", "").status_code == 403
    assert not any("Lurker" in text for text in cast.gm.log())


def test_a_character_handed_to_another_seat_obeys_that_seat(cast):
    character = cast.player.add("Pell")
    cast.gm.do("assign", character, seat=cast.guest.seat)
    assert cast.player.attempt("damage", character, amount=1).status_code == 403
    assert cast.guest.attempt("damage", character, amount=1).status_code == 200


def test_no_rights_carry_over_from_a_table_where_one_is_gm(cast):
    other = Cast(prefix="Other")
    theirs, lurker = other.player.add("Theirs"), other.gm.add("Lurker", hidden=True)
    assert cast.gm.attempt("damage", theirs, amount=1).status_code == 404
    cast.gm.join(other.code)
    assert cast.gm.attempt("damage", theirs, amount=1).status_code == 403
    assert cast.gm.browser.post(f"/tables/{other.table}/actions/level-up/").status_code == 403
    assert cast.gm.browser.get(f"/characters/{lurker}/").status_code == 404


def test_a_guests_token_is_good_for_its_seat_alone(cast):
    assert cast.guest.api("GET", f"/tables/{Cast(prefix='Other').table}").status_code == 404
