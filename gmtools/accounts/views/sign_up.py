"""The three ways to an account: the first one's link, an invitation, and the sign-up page."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from gmtools.accounts import invitations
from gmtools.accounts.first_account import is_setup_code
from gmtools.accounts.forms import SignUpForm
from gmtools.accounts.models import NAME_TAKEN, PASSWORD_BACKEND
from rulesets.engine import Forbidden, Unknown
from sheets.access import caller_of
from sheets.services import seats


def setup(request: HttpRequest, code: str) -> HttpResponse:
    if not is_setup_code(code):
        raise Unknown(_("This link has been used, or a later start of the server replaced it."))
    return _sign_up(request, first=True)


def invitation(request: HttpRequest, code: str) -> HttpResponse:
    gone = Unknown(_("This invitation has been used, withdrawn or left too long. Ask for another."))
    if not invitations.with_code(code).exists():
        raise gone
    if request.user.is_authenticated:
        return redirect("home")

    def use_up() -> None:
        deleted, _by_model = invitations.with_code(code).delete()
        if not deleted:
            raise gone

    return _sign_up(request, on_success=use_up)


def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("home")
    if settings.SIGNUP == "closed":
        raise Forbidden(_("This site takes no new accounts."))
    if settings.SIGNUP == "invitation" and not seats.of_caller(caller_of(request)).exists():
        raise Forbidden(
            _("Accounts here are by invitation. Join a table first, or ask a member for a link.")
        )
    return _sign_up(request)


def _sign_up(
    request: HttpRequest, *, first: bool = False, on_success: Callable[[], None] = lambda: None
) -> HttpResponse:
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        user = form.new_user()  # hashing is slow, so it is done before the transaction
        try:
            with transaction.atomic():
                on_success()
                user.save()
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
        else:
            login(request, user, backend=PASSWORD_BACKEND)
            return redirect("home")
    return render(request, "accounts/sign_up.html", {"form": form, "first": first})
