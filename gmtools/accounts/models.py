import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"
NAME_TAKEN = _("That user name is taken.")


def folded(username: str) -> str:
    """Here and not in SQL, because SQLite knows the case of ASCII letters only."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).casefold())


class AnyCaseUserManager(UserManager["User"]):
    def named(self, username: str) -> "User | None":
        """In any case, since phones capitalise whatever is typed. An exact spelling comes first."""
        alike = self.filter(folded_name=folded(username)).order_by("namesake")
        return min(alike, key=lambda user: user.username != username, default=None)

    def get_by_natural_key(self, username: str | None) -> "User":
        if (user := self.named(username or "")) is None:
            raise self.model.DoesNotExist
        return user


class User(AbstractUser):
    folded_name = models.TextField(editable=False, blank=True)
    # Above 0 only for accounts made when names that differ in case could both be registered.
    namesake = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[AnyCaseUserManager] = AnyCaseUserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["folded_name", "namesake"],
                name="one_name_in_any_case",
                violation_error_message=NAME_TAKEN,
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = folded(self.username)
        super().save(*args, **kwargs)


class Invitation(models.Model):
    digest = models.CharField(primary_key=True, max_length=64)  # the hash of the link's code
    inviter = models.ForeignKey(User, models.CASCADE, null=True)  # none from the command line
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation until {self.expires:%Y-%m-%d}"


def username_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """What failed log-ins are counted under."""
    return folded(str((credentials or request.POST).get("username", "")).strip())
