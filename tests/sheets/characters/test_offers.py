import pytest

from tests.cast import Cast, character_file


@pytest.fixture
def offered(cast):
    """A kept character that waits for the GM: its id, and its private table's path in the API."""
    made = cast.player.call("POST", "/characters", character_file("Brakka"))
    home = f"/tables/{made['table']}"
    cast.player.call("POST", f"{home}/characters/{made['id']}/bring", {"table": cast.table})
    assert cast.gm.view()["applicants"] == [{"id": made["id"], "name": "Brakka"}]
    return made["id"], home


def page(member, path):
    return member.browser.get(path).text


def test_offering_a_character_elsewhere_ends_the_first_request(cast, offered):
    character, home = offered
    other = Cast(prefix="Other")
    cast.player.join(other.code)
    cast.player.call("POST", f"{home}/characters/{character}/bring", {"table": other.table})
    assert cast.gm.view()["applicants"] == []
    assert [one["id"] for one in other.gm.view()["applicants"]] == [character]


def test_archiving_ends_the_request_for_good(cast, offered):
    character, home = offered
    cast.player.call("POST", f"{home}/actions/archive", {"actor": character})
    assert cast.gm.view()["applicants"] == []
    cast.player.call("POST", f"{home}/characters/{character}/restore")
    assert cast.gm.api("POST", f"applicants/{character}", {"accept": True}).status_code == 409


def test_the_gm_sees_a_waiting_characters_new_name(cast, offered):
    character, home = offered
    rename = {"actor": character, "params": {"name": "Pell"}}
    cast.player.call("POST", f"{home}/actions/rename", rename)
    assert cast.gm.view()["applicants"] == [{"id": character, "name": "Pell"}]


def test_the_player_can_withdraw(cast, offered):
    character, home = offered
    assert "Withdraw" in page(cast.player, f"/characters/{character}/")
    cast.player.call("POST", f"{home}/characters/{character}/withdraw")
    assert cast.gm.view()["applicants"] == []
    assert "Withdraw" not in page(cast.player, f"/tables/{cast.table}/")


def test_the_player_is_told_of_a_refusal_until_she_puts_it_away(cast, offered):
    character, home = offered
    cast.gm.call("POST", f"applicants/{character}", {"accept": False})
    pages = ["/", f"/tables/{cast.table}/", f"/characters/{character}/"]
    told = ["declined by the GM of The Sunken Keep", *["declined <b>Brakka"] * 2]
    assert all(words in page(cast.player, path) for path, words in zip(pages, told, strict=True))
    assert cast.gm.api("POST", f"applicants/{character}", {"accept": True}).status_code == 409
    cast.player.call("POST", f"{home}/characters/{character}/withdraw")
    assert not any(
        words in page(cast.player, path) for path, words in zip(pages, told, strict=True)
    )


def test_a_player_with_no_character_is_offered_those_she_keeps(cast):
    cast.player.call("POST", "/characters", character_file("Brakka"))
    kept = f"/tables/{cast.table}/characters/kept/"
    assert f'data-load="{kept}' in page(cast.player, f"/tables/{cast.table}/")
    assert "Bring Brakka" in page(cast.player, kept)
    assert "Brakka" not in page(cast.guest, kept)


def test_kept_characters_are_no_party(cast):
    made = [cast.player.call("POST", "/characters", character_file(name)) for name in "AB"]
    home = f"/tables/{made[0]['table']}"
    assert "party gains a level" not in page(cast.player, f"{home}/")
    assert cast.player.api("POST", f"{home}/actions/level-up", {}).status_code == 409
    cast.player.call("POST", f"{home}/actions/level-up", {"actor": made[0]["id"]})
    levels = [one["data"]["level"] for one in cast.player.call("GET", home)["characters"]]
    assert levels == [2, 1]
