"""Signing in, which takes no guest's seat from the browser unasked."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from gmtools.accounts.forms import SignInForm
from gmtools.accounts.models import User
from sheets.seats.views.keeping_seats import after_signing_in

View = Callable[..., HttpResponseBase]


def signs_in(view: View) -> View:
    """Signing in replaces the CSRF token, so a form that is sent again would seem forged."""
    protected = csrf_protect(view)

    @csrf_exempt
    @wraps(view)
    def once(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if request.user.is_authenticated and request.method == "POST":
            typed = request.POST.get("username", "").strip()
            if typed.isprintable() and User.objects.named(typed) == request.user:
                return redirect(after_signing_in(request, reverse("home")))
        return protected(request, **arguments)

    return once


class SignIn(LoginView):
    template_name = "accounts/login.html"
    form_class = SignInForm

    def get_success_url(self) -> str:
        return after_signing_in(self.request, super().get_success_url())


sign_in = signs_in(SignIn.as_view())
