import pytest

from tests.cast import BRAKKA, character_file

HEIRLOOM = {"kind": "custom", "name": "Heirloom", "effect": {"damage": "1d8"}}


@pytest.fixture
def kept(cast):
    """A character at the player's private table, and the path to it in the API."""
    file = character_file("Brakka", BRAKKA, notes="open", private_notes="secret")
    made = cast.player.api("POST", "/characters", file).json()
    return made["id"], f"/tables/{made['table']}/characters/{made['id']}"


@pytest.fixture
def brought(cast, kept):
    cast.player.api("POST", f"{kept[1]}/bring", {"table": cast.table})
    cast.gm.api("POST", f"applicants/{kept[0]}", {"accept": True})
    return kept


def test_a_character_moves_only_once_the_gm_accepts(cast, kept):
    character, at_home = kept
    cast.player.api("POST", f"{at_home}/bring", {"table": cast.table})
    assert cast.gm.view()["applicants"] == [{"id": character, "name": "Brakka"}]
    assert cast.gm.sees(character) is None
    assert cast.player.api("POST", f"applicants/{character}", {"accept": True}).status_code == 403
    cast.gm.api("POST", f"applicants/{character}", {"accept": True})
    assert cast.gm.sees(character)["owner"] == cast.player.seat
    assert cast.player.api("GET", at_home).status_code == 404
    assert cast.player.api("GET", f"characters/{character}").json()["private_notes"] == "secret"


def test_a_declined_character_stays_at_home(cast, kept):
    character, at_home = kept
    cast.player.api("POST", f"{at_home}/bring", {"table": cast.table})
    cast.gm.api("POST", f"applicants/{character}", {"accept": False})
    assert cast.gm.view()["applicants"] == []
    assert cast.player.api("GET", at_home).status_code == 200


def test_the_gm_cannot_take_a_character_that_was_not_offered(cast, kept):
    assert cast.gm.api("POST", f"applicants/{kept[0]}", {"accept": True}).status_code == 409


def test_undo_never_crosses_a_move(cast, brought):
    assert cast.gm.api("POST", "undo").status_code == 409
    home_table = brought[1].partition("/characters")[0]
    assert cast.player.api("POST", f"{home_table}/undo").status_code == 409


@pytest.mark.parametrize("how", ["removed", "leaves", "takes it home", "table deleted"])
def test_a_character_goes_home_with_its_custom_items_and_notes(cast, brought, how):
    character, at_home = brought
    cast.gm.do("add-item", character, **HEIRLOOM)
    cast.gm.do("start-fight")
    member, method, path = {
        "removed": (cast.gm, "DELETE", f"seats/{cast.player.seat}"),
        "leaves": (cast.player, "DELETE", f"seats/{cast.player.seat}"),
        "takes it home": (cast.player, "POST", f"characters/{character}/take-home"),
        "table deleted": (cast.gm, "DELETE", ""),
    }[how]
    assert member.api(method, path).status_code == 200
    file = cast.player.api("GET", at_home).json()
    assert file["data"]["items"][-1]["effect"]["damage"] == "1d8"
    assert (file["notes"], file["private_notes"]) == ("open", "secret")


def test_an_archived_character_survives_its_tables_deletion(cast, brought):
    character, at_home = brought
    cast.player.do("archive", character)
    cast.gm.api("DELETE", "")
    assert cast.player.api("POST", f"{at_home}/restore").status_code == 200
    assert cast.player.api("GET", at_home).json()["private_notes"] == "secret"


def test_the_archive_is_for_the_owner_and_the_gm(cast):
    character = cast.guest.add("Pell", BRAKKA)
    cast.guest.do("archive", character)
    assert cast.gm.sees(character) is None
    assert cast.player.api("GET", "archive").json() == []
    assert cast.player.api("POST", f"characters/{character}/restore").status_code == 404
    cast.gm.api("POST", f"characters/{character}/restore")
    assert cast.guest.sees(character)["owner"] == cast.guest.seat
