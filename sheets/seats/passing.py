"""A seat on its way to another browser."""

from django.http import HttpRequest

from sheets.core.access import GUEST_COOKIE, LINK, NEXT, caller_of, remembered
from sheets.seats.services import seat_keys


def take_up_seat(request: HttpRequest, table_id: str) -> str | None:
    """Finish a seat's passing to this browser, if one is under way. Gives the key to it."""
    if not (key := remembered(request, table_id, NEXT)):
        return None
    if link := remembered(request, table_id, LINK):
        seat_keys.use_link(table_id, link, key)
    if (seat := seat_keys.find(key)) is None:
        return None
    seat_keys.recognise(seat, caller_of(request))
    request.COOKIES[GUEST_COOKIE + table_id] = key  # in place of a key to any other seat here
    return key
