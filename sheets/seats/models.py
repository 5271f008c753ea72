from django.db import models
from django.utils import timezone

from sheets.base.ids import ID_LENGTH, new_id
from sheets.core.models import Seat


class Claim(models.Model):
    """Somebody says that a guest's seat is theirs, and waits for the GM or host to agree."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="claims")
    digest = models.CharField(max_length=64, unique=True)  # of the key that it would become
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id

    @property
    def number(self) -> int:
        """Shown on both screens, to tell apart two who ask for one seat."""
        return 100 + int(self.digest[:8], 16) % 900


class Locker(models.Model):
    """The private notes and whispers that a seat had when it was handed to someone."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="lockers")
    word = models.CharField(max_length=64, blank=True)
    keys = models.TextField()  # JSON: the digests of the keys of that time, which open it too
    custody = models.CharField(max_length=10, choices=Seat.Custody)
    notes = models.TextField()  # JSON: the text, by character
    whispers = models.TextField()  # JSON: the places of the seat's events, by log entry

    def __str__(self) -> str:
        return self.id
