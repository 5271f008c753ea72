from sheets.archives.export import table_as_file
from sheets.core import models
from tests.cast import Member, new_client
from tests.server import PASSWORD


def owner(member):
    return models.Seat.objects.get(pk=member.seat).user


def test_signing_in_and_out_on_a_guests_phone_leaves_them_their_seat(cast):
    cast.outsider.user.set_password(PASSWORD)
    cast.outsider.user.save()
    phone = cast.guest.browser
    form = {"username": "Outsider", "password": PASSWORD}
    assert "Is this your seat?" in phone.post("/accounts/login/", form, follow=True).text
    phone.post("/accounts/logout/")
    assert owner(cast.guest) is None
    assert phone.get(f"/tables/{cast.table}/").status_code == 200


def test_making_an_account_on_a_guests_phone_asks_too(cast):
    form = {"username": "friend", "password": PASSWORD}
    page = cast.guest.browser.post("/accounts/sign-up/", form, follow=True)
    assert "Is this your seat?" in page.text and owner(cast.guest) is None


def test_an_account_cannot_keep_a_seat_that_its_browser_does_not_hold(cast):
    cast.outsider.browser.post("/seats/keep/", {"seat": cast.guest.seat})
    assert owner(cast.guest) is None


def test_after_an_import_a_link_joins_the_seat_to_the_account_and_an_empty_twin_goes(
    cast, jobs_in_this_process
):
    cast.player.add("Brakka")
    cast.gm.call("POST", "whispers", {"to": [cast.player.seat], "text": "Long ago"})
    file = table_as_file(cast.table, cast.gm.seat)
    cast.gm.table = table = cast.gm.call("POST", "/tables/import", file)["id"]
    old = next(seat["id"] for seat in cast.gm.view()["seats"] if seat["name"] == "Player")
    player = cast.player.join(cast.gm.view()["join_code"])
    cast.gm.call("POST", "whispers", {"to": [player.seat], "text": "Just now"})

    key = cast.gm.call("POST", f"seats/{old}/token")["token"]
    asked = player.browser.get(f"/seat/{key}/", follow=True)
    assert "It replaces your empty seat there, Player 2" in asked.text
    for _tap in range(2):
        kept = player.browser.post(asked.redirect_chain[-1][0], {"seat": old}, follow=True)
        assert kept.redirect_chain[-1][0] == f"/tables/{table}/"
    assert "Player 2" not in [seat["name"] for seat in cast.gm.view()["seats"]]
    assert all(words in " ".join(player.log()) for words in ("Long ago", "Just now"))
    hero = player.view()["characters"][0]["id"]
    assert player.browser.post(f"/characters/{hero}/take-home/").status_code < 400
    assert models.Character.objects.get(pk=hero).table.private


def test_a_link_is_not_used_up_by_the_gm_or_by_someone_who_already_plays(cast):
    cast.player.add("Brakka")
    key = cast.gm.call("POST", f"seats/{cast.guest.seat}/token")["token"]
    assert "You run this table" in cast.gm.browser.get(f"/seat/{key}/", follow=True).text
    assert "You already play" in cast.player.browser.get(f"/seat/{key}/", follow=True).text
    assert new_client().get(f"/seat/{key}/", follow=True).status_code == 200


def test_a_script_keeps_a_seat_with_both_tokens(cast):
    keeper = Member("Keeper", cast.table)
    keeper.call("POST", "/seats/keep", {"token": cast.guest.token})
    assert owner(cast.guest) == keeper.user and cast.guest.api("GET", "").status_code == 401
