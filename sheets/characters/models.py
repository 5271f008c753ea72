from django.db import models
from django.utils import timezone

from sheets.base.ids import ID_LENGTH, new_id
from sheets.core.models import Character, Table


class Portrait(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    key = models.CharField(max_length=ID_LENGTH, default=new_id)  # new with each picture
    image = models.BinaryField()  # in the database, so that one backup holds everything

    def __str__(self) -> str:
        return self.key


class Stay(models.Model):
    """A table that a character has left. Its history there is read from that table's log."""

    character = models.ForeignKey("Character", models.CASCADE, related_name="stays")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")
    place = models.CharField(max_length=80)  # the table's name
    ended = models.DateTimeField(default=timezone.now)
    entries = models.TextField(blank=True)  # JSON: a copy, once the log itself is gone

    def __str__(self) -> str:
        return self.place
