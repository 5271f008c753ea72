from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from sheets.base.ids import ID_LENGTH, new_id
from sheets.core.models.tables import Table


class Seat(models.Model):
    class Role(models.TextChoices):
        GM = "gm"
        PLAYER = "player"
        ONLOOKER = "onlooker"

    class Custody(models.TextChoices):
        """How a guest came by the seat, and so who else may know its key."""

        OWN = "own"  # they took it themselves
        OFFERED = "offered"  # the GM has made a link to it, which nobody has opened
        HANDED = "handed"  # they have it on the word of the GM or host

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    name = models.CharField(max_length=80)
    role = models.CharField(max_length=10, choices=Role)
    host = models.BooleanField(default=False)
    bot = models.BooleanField(default=False)
    tv = models.BooleanField(default=False)  # an onlooker that is a shared screen
    real_dice = models.BooleanField(default=False)
    heroes_only = models.BooleanField(default=False, db_default=False)  # of a GM's real dice
    removed = models.BooleanField(default=False)
    epoch = models.PositiveIntegerField(default=0)  # raised to make open sockets sign in again
    custody = models.CharField(max_length=10, choices=Custody, default=Custody.OWN)
    word = models.CharField(max_length=64, blank=True)  # the hash of a guest's secret word
    word_tries = models.PositiveIntegerField(default=0)
    word_tried = models.DateTimeField(null=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "user"], condition=Q(removed=False), name="one_seat_a_person"
            )
        ]

    def __str__(self) -> str:
        return self.name


class Token(models.Model):
    """The hash of a secret that stands for an account, or for one guest's seat."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="tokens"
    )
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="tokens")
    label = models.CharField(max_length=80, blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(user__isnull=True) ^ Q(seat__isnull=True), name="for_user_or_seat"
            )
        ]

    def __str__(self) -> str:
        return self.label or self.id
