"""The one way in which a password is replaced."""

from django.utils.translation import gettext_lazy as _

from gmtools.accounts.models import User
from sheets.core.writing import atomic
from sheets.seats.services import seat_keys

CHANGED = _(
    "Your password is changed. Your other browsers are signed out, and any API tokens are revoked."
)


def change(user: User, password: str) -> None:
    """Whoever had the old password may have made tokens with it, so those go too."""
    user.set_password(password)
    with atomic():
        user.save(update_fields=["password"])
        user.tokens.all().delete()
    seat_keys.make_viewers_reconnect(user.pk)
