"""The account page. Each of its forms posts to an address of its own and comes back to it."""

from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from gmtools.accounts import invitations, passwords
from gmtools.accounts.forms import EmailForm, PasswordForm, TokenForm
from gmtools.accounts.models import User
from rulesets.engine import Forbidden
from sheets.base.addresses import shareable_url
from sheets.base.http import go_to
from sheets.core import tokens
from sheets.seats.services import seat_keys


def _user(request: HttpRequest) -> User:
    return cast(User, request.user)


def _page(request: HttpRequest, **shown: Any) -> HttpResponse:
    user = _user(request)
    context = {
        "password_form": PasswordForm(request),
        "email_form": EmailForm(request, initial={"email": user.email}),
        "token_form": TokenForm(),
        "tokens": user.tokens.order_by("created"),
        "invitations": invitations.made_by(user),
        "may_invite": settings.SIGNUP == "invitation",
        "sends_mail": settings.MAIL_CONFIGURED,
    }
    return render(request, "accounts/account.html", context | shown)


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return go_to(request, reverse("account"))


@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_POST
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    user, form = _user(request), PasswordForm(request, request.POST)
    if not form.is_valid():
        return _page(request, password_form=form)
    passwords.change(user, form.cleaned_data["new_password"])
    update_session_auth_hash(request, user)
    return _done(request, str(passwords.CHANGED))


@require_POST
@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    user, form = _user(request), EmailForm(request, request.POST)
    if not form.is_valid():
        return _page(request, email_form=form)
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    return _done(request, _("Saved."))


@require_POST
@login_required
def create_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return _page(request, token_form=form)
    secret = tokens.issue_for_user(_user(request).pk, form.cleaned_data["label"])
    return _page(request, new_token=secret)


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: str) -> HttpResponse:
    tokens.revoke(_user(request).pk, token_id)
    seat_keys.make_viewers_reconnect(_user(request).pk)
    return _done(request, _("The token no longer works."))


@require_POST
@login_required
def invite(request: HttpRequest) -> HttpResponse:
    if settings.SIGNUP == "closed":
        raise Forbidden(_("This site takes no new accounts."))
    link = shareable_url(request, invitations.new_path(_user(request)))
    return _page(request, new_invitation=link)


@require_POST
@login_required
def withdraw_invitations(request: HttpRequest) -> HttpResponse:
    invitations.made_by(_user(request)).delete()
    return _done(request, _("Your unused invitations no longer work."))
