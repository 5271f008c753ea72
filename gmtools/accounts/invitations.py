"""One-time links that let someone with no seat make an account."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from gmtools.accounts.models import Invitation, User
from rulesets.engine import Refusal
from sheets.core.tokens import digest

LIFETIME = timedelta(days=14)
MAX_OPEN = 50  # for each inviter


def _open() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires__gt=timezone.now())


def made_by(inviter: User) -> QuerySet[Invitation]:
    return _open().filter(inviter=inviter).order_by("expires")


def with_code(code: str) -> QuerySet[Invitation]:
    found = _open().filter(digest=digest(code))
    # Closing the site stops its members' invitations, but not its operator's.
    return found.filter(inviter=None) if settings.SIGNUP == "closed" else found


def new_path(inviter: User | None = None) -> str:
    if inviter is not None and made_by(inviter).count() >= MAX_OPEN:
        raise Refusal(
            _("You have %(limit)s unused invitations. Withdraw some first.") % {"limit": MAX_OPEN}
        )
    Invitation.objects.filter(expires__lte=timezone.now()).delete()
    code = secrets.token_urlsafe(16)
    Invitation.objects.create(
        digest=digest(code), inviter=inviter, expires=timezone.now() + LIFETIME
    )
    return reverse("invitation", args=[code])
