from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from sheets.access import guest_keys
from sheets.services import seat_keys


@receiver(user_logged_in)
def attach_guest_seats(request: HttpRequest, user: Any, **_: Any) -> None:
    seat_keys.attach_to_account(guest_keys(request), user.pk)


@receiver(user_logged_out)
def close_sockets(user: Any, **_: Any) -> None:
    if user is not None:
        seat_keys.make_viewers_reconnect(user.pk)
