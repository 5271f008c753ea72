"""Taking one's data away, and deleting the account."""

from django.contrib import messages
from django.contrib.auth import authenticate, logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from rulesets.engine import Forbidden
from sheets.archives.account import account_as_zip
from sheets.base.http import account_of, download, go_to
from sheets.seats.services import leaving


@require_safe
@login_required
def download_data(request: HttpRequest) -> HttpResponse:
    name = f"gmtools {request.user.get_username()} {timezone.now():%Y-%m-%d}"
    return download(account_as_zip(account_of(request)), name, "zip", "application/zip")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user_id = account_of(request)
    if request.method != "POST":
        context = {"successions": leaving.successions(user_id)}
        return render(request, "accounts/delete.html", context)
    # As a log-in, so that wrong guesses count towards the lock-out.
    password = request.POST.get("password", "")
    if authenticate(request, username=request.user.get_username(), password=password) is None:
        raise Forbidden(_("That is not your password."), field="password")
    heirs = {
        name.removeprefix("heir-"): seat
        for name, seat in request.POST.dict().items()
        if name.startswith("heir-")
    }
    leaving.delete_account(user_id, heirs)
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return go_to(request, reverse("home"))
