from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver

from sheets.seats.services import seat_keys


@receiver(user_logged_out)
def close_sockets(user: Any, **_: Any) -> None:
    if user is not None:
        seat_keys.make_viewers_reconnect(user.pk)
