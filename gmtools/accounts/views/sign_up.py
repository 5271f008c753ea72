"""The three ways to an account: the first one's link, an invitation, and the sign-up page."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import authenticate, login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from gmtools.accounts import invitations
from gmtools.accounts.first_account import is_setup_code
from gmtools.accounts.forms import SignUpForm
from gmtools.accounts.models import NAME_TAKEN, PASSWORD_BACKEND, User
from gmtools.accounts.views.sign_in import signs_in
from rulesets.engine import Forbidden, Refusal, Unknown
from sheets.core import held_seats
from sheets.core.access import caller_of
from sheets.core.writing import atomic
from sheets.seats.views.keeping_seats import after_signing_in

JUST_NOW = timedelta(minutes=10)


@signs_in
def setup(request: HttpRequest, code: str) -> HttpResponse:
    def admit() -> None:
        if not is_setup_code(code):
            raise Unknown(_("This link has been used, or a later start of the server replaced it."))

    return _sign_up(request, admit, admit, first=True)


@signs_in
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    gone = Unknown(_("This invitation has been used, withdrawn or left too long. Ask for another."))

    def admit() -> None:
        if not invitations.with_code(code).exists():
            raise gone

    def use_up() -> None:
        deleted, _by_model = invitations.with_code(code).delete()
        if not deleted:
            raise gone

    return _sign_up(request, admit, use_up)


@signs_in
def sign_up(request: HttpRequest) -> HttpResponse:
    def admit() -> None:
        if request.user.is_authenticated:
            return
        if settings.SIGNUP == "closed":
            raise Forbidden(_("This site takes no new accounts."))
        if (
            settings.SIGNUP == "invitation"
            and not held_seats.of_caller(caller_of(request)).exists()
        ):
            raise Forbidden(
                _(
                    "Accounts here are by invitation. "
                    "Join a table first, or ask a member for a link."
                )
            )

    return _sign_up(request, admit)


def _sign_up(
    request: HttpRequest,
    admit: Callable[[], None],
    use_up: Callable[[], None] = lambda: None,
    *,
    first: bool = False,
) -> HttpResponse:
    form = SignUpForm(request.POST if request.method == "POST" else None)
    try:
        admit()
        if request.user.is_authenticated:
            return redirect("home")
        user = _made(form, use_up) or _made_just_now(request)
    except Refusal:
        if (user := _made_just_now(request)) is None:
            raise
    if user is None:
        return render(request, "accounts/sign_up.html", {"form": form, "first": first})
    login(request, user, backend=PASSWORD_BACKEND)
    return redirect(after_signing_in(request, reverse("home")))


def _made(form: SignUpForm, use_up: Callable[[], None]) -> User | None:
    if not form.is_valid():
        return None
    user = form.new_user()  # hashing is slow, so it is done before the transaction
    try:
        with atomic():
            use_up()
            user.save()
    except IntegrityError:
        form.add_error("username", NAME_TAKEN)
        return None
    return user


def _made_just_now(request: HttpRequest) -> User | None:
    """By another copy of this request. It is a log-in, so wrong guesses count to the lock-out."""
    typed = User.normalize_username(request.POST.get("username", "").strip())
    user = User.objects.filter(username=typed).first() if typed.isprintable() else None
    if user is None or timezone.now() - user.date_joined > JUST_NOW:
        return None
    password = request.POST.get("password", "")
    return user if authenticate(request, username=user.username, password=password) else None
