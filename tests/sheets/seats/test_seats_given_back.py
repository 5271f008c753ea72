"""Keys that a GM made before seats had lockers."""

from importlib import import_module

from django.apps import apps

from sheets.core import models
from sheets.core.models import Note
from sheets.core.writing import locked
from sheets.seats.models import Locker
from tests.cast import new_client

mark = import_module("sheets.migrations.0004_seats_given_back").mark


def test_a_gms_old_link_opens_no_private_note_and_its_guest_plays_on(cast):
    cast.guest.add("Pip", private_notes="Hidden note")
    with locked(cast.table) as writer:
        writer.announce("seat", "Guest gets a new link to their seat.")
    made = models.Entry.objects.latest("id").created
    models.Token.objects.filter(seat=cast.guest.seat).update(created=made)
    mark(apps, None)
    assert [seat.id for seat in models.Seat.objects.filter(custody="handed")] == [cast.guest.seat]

    link = f"/seat/{cast.guest.token}/"
    cast.guest.browser.get(link, follow=True)
    assert Note.objects.filter(text="Hidden note").exists()
    assert new_client().get(link, follow=True).status_code == 200
    assert not Note.objects.filter(text="Hidden note").exists()
    assert "Hidden note" in Locker.objects.get().notes
