"""Whatever address a lent browser is given, it comes back to the heroes."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from sheets.base.errors import failure
from sheets.core import lending

View = Callable[[HttpRequest], HttpResponse]
_OPEN = re.compile(r"/tables/\w+/tablet/|/accounts/(login|reset)/|/api/|.*\.(css|js|webmanifest)$")


def kept_at_the_tablet(get_response: View) -> View:
    """This is a courtesy. What guards the GM's secrets is that the GM is signed out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if lending.LOAN not in request.COOKIES:
            return get_response(request)
        loan = lending.loan_of(request)
        if loan is None or request.user.is_authenticated:
            request.session.pop(lending.LOAN, None)
            response = get_response(request)
            if lending.LOAN not in response.cookies:
                response.delete_cookie(lending.LOAN, samesite="Lax")
            return response
        if _OPEN.match(request.path):
            return get_response(request)
        if "HX-Request" in request.headers or request.method != "GET":
            return failure(request, 403, _("Ask the GM to do that."))
        return redirect(reverse("tablet", args=[loan["table"]]))

    return middleware
