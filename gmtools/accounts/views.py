from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from gmtools.accounts.first_account import is_setup_code
from gmtools.accounts.forms import SignUpForm
from rulesets.engine import Forbidden, Unknown
from sheets.access import caller_of
from sheets.services import seats


def setup(request: HttpRequest, code: str) -> HttpResponse:
    if not is_setup_code(code):
        raise Unknown(_("This link has been used, or a later start of the server replaced it."))
    return _sign_up(request, first=True)


def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    if settings.SIGNUP == "closed":
        raise Forbidden(_("This site takes no new accounts."))
    if settings.SIGNUP == "invitation" and not seats.of_caller(caller_of(request)).exists():
        raise Forbidden(_("Accounts here are by invitation. Join a table by its link first."))
    return _sign_up(request, first=False)


def _sign_up(request: HttpRequest, *, first: bool) -> HttpResponse:
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        login(request, form.save(), backend="django.contrib.auth.backends.ModelBackend")
        return redirect("home")
    return render(request, "accounts/sign_up.html", {"form": form, "first": first})
