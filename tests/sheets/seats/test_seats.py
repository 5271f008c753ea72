from tests.cast import Cast


def test_a_removed_guest_is_out_and_their_character_stays_with_the_gm(cast):
    character = cast.guest.add("Pell")
    assert cast.player.api("DELETE", f"seats/{cast.guest.seat}").status_code == 403
    cast.gm.api("DELETE", f"seats/{cast.guest.seat}")
    assert cast.guest.api("GET", "").status_code == 401
    assert cast.guest.browser.get(f"/tables/{cast.table}/").status_code == 404
    assert cast.gm.sees(character)["owner"] is None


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
