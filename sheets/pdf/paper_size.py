"""People have one size of paper at home, so the last one chosen is the default."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

_COOKIE = "paper"


def given_in(request: HttpRequest) -> dict[str, object]:
    """The query's values that are not empty, and the remembered paper if it names none."""
    remembered = {"paper": "letter"} if request.COOKIES.get(_COOKIE) == "letter" else {}
    return {**remembered, **{name: value for name, value in request.GET.items() if value}}


def remembering(paper: str, response: HttpResponse) -> HttpResponse:
    response.set_cookie(_COOKIE, paper, settings.SESSION_COOKIE_AGE, samesite="Lax")
    return response
