"""A GM can get into any guest's seat, and must find none of its private text there."""

import io
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.utils import timezone

from sheets.core import models
from sheets.core.access import GUEST_COOKIE
from sheets.core.models import Note
from sheets.seats.services import seat_words
from tests.cast import Member, new_client

WORD = "Marzipan"
SECRETS = {"Hidden note", "Heard in secret", "Said in secret"}


@pytest.fixture
def table(cast):
    """The guest has a private note and whispers both ways, and no word yet."""
    cast.pip = cast.guest.add("Pip", private_notes="Hidden note")
    cast.player.call("POST", "whispers", {"to": [cast.guest.seat], "text": "Heard in secret"})
    cast.guest.call("POST", "whispers", {"to": [cast.player.seat], "text": "Said in secret"})
    return cast


def link(cast):
    return cast.gm.call("POST", f"seats/{cast.guest.seat}/token")["token"]


def by_link(cast, browser=None, key=None):
    browser = browser or new_client()
    assert browser.get(f"/seat/{key or link(cast)}/", follow=True).status_code == 200
    return browser


def by_claim(cast, browser=None):
    browser = browser or new_client()
    browser.post(f"/join/{cast.code}/claim/", {"seat": cast.guest.seat})
    [claim] = cast.gm.call("GET", "claims")
    cast.gm.call("POST", f"claims/{claim['id']}", {"confirm": True})
    assert browser.get(f"/join/{cast.code}/claim/", follow=True).status_code == 200
    return browser


def by_token(cast):
    browser = new_client()
    browser.cookies[GUEST_COOKIE + cast.table] = link(cast)
    return browser


def found(cast, browser):
    """The secrets on any page or in any reply of the API that this browser's key opens."""
    at = f"/tables/{cast.table}"
    pages = [f"{at}/{page}" for page in ("", "log/", "journal/", "journal/export/", "export/")]
    pages += [f"/characters/{cast.pip}/{page}" for page in ("notes/", "export/", "history/")]
    text = "".join(browser.get(page).getvalue().decode() for page in pages)
    if key := browser.cookies.get(GUEST_COOKIE + cast.table):
        bearer = {"Authorization": f"Bearer {key.value}"}
        for path in ("log", "journal", f"characters/{cast.pip}", f"characters/{cast.pip}/notes"):
            text += browser.get(f"/api/v1{at}/{path}", headers=bearer).text
    if (download := browser.get("/accounts/download/")).status_code == 200:
        with ZipFile(io.BytesIO(download.content)) as archive:
            text += "".join(archive.read(name).decode() for name in archive.namelist())
    return {secret for secret in SECRETS if secret in text}


def say(cast, browser, what, word=WORD):
    return browser.post(f"/tables/{cast.table}/{what}/", {"word": word}).status_code


@pytest.mark.parametrize("has_word", [True, False])
@pytest.mark.parametrize("way_in", [by_link, by_claim, by_token])
def test_a_seat_that_is_given_back_plays_at_once_and_shows_no_secret(table, way_in, has_word):
    if has_word:
        say(table, table.guest.browser, "word")
    assert found(table, table.guest.browser) == SECRETS
    intruder = way_in(table)
    hurt = {"actor": table.pip, "params": '{"amount": 1}'}
    assert intruder.post(f"/tables/{table.table}/actions/damage/", hurt).status_code == 204
    assert found(table, intruder) == set()
    assert say(table, intruder, "word", "my own word") == 200
    assert say(table, intruder, "unlock", "some other word") == 409
    say(table, intruder, "unlock", "my own word")
    assert found(table, intruder) == set()
    assert "Heard in secret" in " ".join(table.player.log()), "the other party still reads it"


@pytest.mark.parametrize("way_in", [by_link, by_claim])
def test_the_word_brings_all_back_even_after_the_gm_has_sat_there(table, way_in):
    say(table, table.guest.browser, "word")
    intruder = by_link(table)
    say(table, intruder, "word", "my own word")
    phone = way_in(table)
    assert say(table, phone, "unlock", " marzipan ") == 200
    assert found(table, phone) == SECRETS
    assert found(table, intruder) == set()
    again = by_link(table, intruder)
    say(table, again, "unlock", "my own word")
    assert found(table, again) == set()
    assert say(table, phone := by_claim(table), "unlock") == 200
    assert found(table, phone) == SECRETS


@pytest.mark.parametrize("way_in", [by_link, by_claim])
def test_a_guest_with_no_word_gets_all_back_in_their_old_browser(table, way_in):
    by_link(table)
    assert "not here any more" in table.guest.browser.get(f"/tables/{table.table}/").text
    assert found(table, way_in(table, table.guest.browser)) == SECRETS


def test_a_guest_with_no_word_keeps_what_the_gm_whispered(table):
    table.gm.call("POST", "whispers", {"to": [table.guest.seat], "text": "The door is trapped"})
    assert "The door is trapped" in by_claim(table).get(f"/tables/{table.table}/").text


def test_the_gms_copy_of_a_link_dies_when_the_guest_opens_it_but_not_at_a_preview(table):
    key = link(table)
    assert new_client().get(f"/seat/{key}/").status_code == 302
    by_link(table, key=key)
    assert new_client().get(f"/seat/{key}/").status_code == 404


def test_a_gm_cannot_stay_in_a_seat_by_passing_on_its_own_link(table):
    intruder = by_link(table)
    own = intruder.post(f"/tables/{table.table}/seats/{table.guest.seat}/link/").context["url"]
    by_link(table, key=own.split("/")[-2])
    assert intruder.get(f"/tables/{table.table}/").status_code == 404


def test_a_guests_own_link_opens_everything_on_a_second_device(table):
    phone = table.guest.browser
    own = phone.post(f"/tables/{table.table}/seats/{table.guest.seat}/link/").context["url"]
    assert found(table, by_link(table, key=own.split("/")[-2])) == found(table, phone) == SECRETS


def test_a_token_that_the_gm_made_writes_no_private_note_until_a_word_replaces_it(table):
    guest, note = table.guest, {"text": "New secret", "version": 0}
    guest.token = gms_copy = link(table)
    assert guest.api("PUT", f"characters/{table.pip}/notes/private", note).status_code == 409
    guest.token = guest.call("PUT", "word", {"word": WORD})["token"]
    guest.call("PUT", f"characters/{table.pip}/notes/private", note)
    guest.token = gms_copy
    assert guest.api("GET", "").status_code == 401


def test_joining_the_seat_to_another_account_or_taking_its_character_opens_nothing(table):
    accomplice = by_link(table, Member("Second account").browser)
    accomplice.post("/seats/keep/", {"seat": table.guest.seat})
    assert models.Seat.objects.get(pk=table.guest.seat).user.username == "Second account"
    assert found(table, accomplice) == set()
    table.gm.do("assign", table.pip, seat=table.gm.seat)
    assert found(table, table.gm.browser) == set()


def test_a_note_written_meanwhile_is_kept_below_the_old_one(table):
    say(table, table.guest.browser, "word")
    phone = by_claim(table)
    note = {"text": "Newer", "version": 0, "word": "another word"}
    assert phone.post(f"/characters/{table.pip}/notes/private/", note).status_code == 200
    say(table, phone, "unlock")
    assert Note.objects.get(author=table.guest.seat).text == "Hidden note\n\nNewer"


def test_a_guest_chooses_a_word_to_open_an_old_note_or_write_a_first_one(table):
    phone, notes = table.guest.browser, f"/characters/{table.pip}/notes/"
    page = phone.get(notes).text
    assert "Choose a secret word" in page and "Hidden note" not in page
    assert phone.post(f"{notes}private/", {"text": "More", "version": 1}).status_code == 422
    say(table, phone, "word")
    page = phone.get(notes).text
    assert "Choose a secret word" not in page and "Hidden note" in page


def test_guessing_is_slow_and_the_table_hears_of_it(table):
    say(table, table.guest.browser, "word")
    phone = by_link(table)
    for guess in range(seat_words.MAX_TRIES):
        assert say(table, phone, "unlock", f"guess {guess}") == 409
    assert table.player.log()[-1] == "5 wrong words were tried at Guest’s seat."
    assert say(table, phone := by_link(table), "unlock") == 409
    models.Seat.objects.update(word_tried=timezone.now() - timedelta(minutes=61))
    assert say(table, phone, "unlock") == 200
