from django.test import Client

from sheets.core.access import GUEST_COOKIE
from sheets.seats.services import claims
from tests.cast import Member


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


def test_someone_who_types_a_guests_name_is_asked_whether_they_are_that_guest(cast):
    phone, seats = Client(), len(cast.gm.view()["seats"])
    asked = phone.post(f"/join/{cast.code}/", {"name": "guest"})
    assert "guest has a seat already" in asked.text and 'name="another"' in asked.text
    assert len(cast.gm.view()["seats"]) == seats
    assert phone.post(f"/join/{cast.code}/", {"name": "guest", "another": "1"}).status_code == 302
    assert len(cast.gm.view()["seats"]) == seats + 1


def test_only_a_guest_of_a_deleted_table_is_told_that_it_was_deleted(cast):
    cast.gm.api("DELETE", "")
    page = f"/tables/{cast.gm.table}/"
    assert "has been deleted" in cast.guest.browser.get(page).text
    stranger = Client()
    stranger.cookies[GUEST_COOKIE + cast.gm.table] = "a guess"
    assert "has been deleted" not in stranger.get(page).text


def test_a_guest_with_no_word_is_told_where_their_whispers_went(cast):
    assert (
        "choose a secret word" in cast.guest.browser.get(f"/tables/{cast.gm.table}/whispers/").text
    )
    cast.guest.api("POST", "whispers", {"to": [cast.player.seat], "text": "Psst"})
    claim, cast.guest.token = claims.make(cast.code, cast.guest.seat)
    cast.gm.call("POST", f"claims/{claim.id}", {"confirm": True})
    assert "earlier whispers" in cast.guest.api("GET", "log").text
    assert "earlier whispers" not in cast.gm.api("GET", "log").text
