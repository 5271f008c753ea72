"""Who is asking, and at which seat. Pages, the API and sockets all come through here."""

from dataclasses import dataclass
from functools import cached_property

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from rulesets.engine import Seat, Unknown
from rulesets.engine.views import AnyCharacterView, AnyView
from sheets.core import checks, sessions, state, tokens
from sheets.core.archive import archive_of
from sheets.core.models import Character
from sheets.core.state import TableState
from sheets.core.tokens import Caller

GUEST_COOKIE = "seat_"
MAX_GUEST_COOKIES = 50
# While a seat passes to a browser, it holds these beside any key that it had before.
LINK = "_link"  # the key in a link that it has opened
NEXT = "_next"  # the key that it will have once the link is used or its claim confirmed


@dataclass(frozen=True)
class Sitting:
    """A seat at a table, as things stood when the request came in."""

    table: TableState
    seat: Seat

    @cached_property
    def view(self) -> AnyView:
        return self.table.snapshot.view(self.seat)

    def character(self, character_id: str) -> AnyCharacterView:
        return checks.seen_character(self.view, character_id)


def guest_keys(request: HttpRequest) -> list[str]:
    keys = [value for name, value in request.COOKIES.items() if name.startswith(GUEST_COOKIE)]
    return keys[-MAX_GUEST_COOKIES:]


def remember_guest(response: HttpResponse, table_id: str, key: str, purpose: str = "") -> None:
    response.set_cookie(
        GUEST_COOKIE + table_id + purpose,
        key,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def remembered(request: HttpRequest, table_id: str, purpose: str = "") -> str:
    return request.COOKIES.get(GUEST_COOKIE + table_id + purpose, "")


def forget_guest(response: HttpResponse, table_id: str, purpose: str = "") -> None:
    response.delete_cookie(GUEST_COOKIE + table_id + purpose, samesite="Lax")


def browser_secret(request: HttpRequest) -> str:
    """What two copies of one request share before either has been answered."""
    return str(request.META.get("CSRF_COOKIE", ""))


def caller_of(request: HttpRequest) -> Caller:
    """An API request has a bearer token; a browser has a session, guest cookies or both."""
    if isinstance(bearer := getattr(request, "auth", None), Caller):
        return bearer
    # A whole page loads the account anyway, to show its name.
    user_id = sessions.user_id_of(request) if "HTTP_HX_REQUEST" in request.META else request.user.pk
    return Caller(user_id, frozenset(map(tokens.digest, guest_keys(request))))


def sitting_at(request: HttpRequest, table_id: str) -> Sitting:
    table = state.load(table_id)
    return Sitting(table, table.seat_of(caller_of(request)))


def sitting_with(request: HttpRequest, character_id: str) -> Sitting:
    """The caller's seat at the table of a character that they see, in play or in the archive."""
    table_id = Character.objects.filter(pk=character_id).values_list("table", flat=True).first()
    try:
        sitting = sitting_at(request, table_id or "")
    except Unknown:
        raise checks.no_such_character() from None
    archive = archive_of(sitting.table.id, sitting.seat)
    if character_id in sitting.view.characters or archive.filter(pk=character_id).exists():
        return sitting
    raise checks.no_such_character()
