from django.test import Client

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
