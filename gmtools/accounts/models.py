from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"
NAME_TAKEN = _("That user name is taken.")


class AnyCaseUserManager(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise the first letter of whatever is typed."""
        return self.get(username__iexact=username)


class User(AbstractUser):
    objects: ClassVar[AnyCaseUserManager] = AnyCaseUserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_in_any_case",
                violation_error_message=NAME_TAKEN,
            )
        ]


class Invitation(models.Model):
    digest = models.CharField(primary_key=True, max_length=64)  # the hash of the link's code
    inviter = models.ForeignKey(User, models.CASCADE, null=True)  # none from the command line
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation until {self.expires:%Y-%m-%d}"


def username_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """What failed log-ins are counted under."""
    return str((credentials or request.POST).get("username", "")).strip().lower()
