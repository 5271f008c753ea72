"""What a GM prepares. None of it is rules state, so undo leaves it alone."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from sheets.base.ids import ID_LENGTH, new_id
from sheets.core.models import Table


class LibraryFoe(models.Model):
    """A foe that its owner can use at any table of its game."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="foes")
    ruleset = models.CharField(max_length=60)
    name = models.CharField(max_length=80)
    document = models.TextField()  # a character file

    def __str__(self) -> str:
        return self.name


class Prepared(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    table = models.ForeignKey(Table, models.CASCADE, related_name="%(class)ss")
    name = models.CharField(max_length=80)
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)  # so that two tabs cannot overwrite
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["created", "id"]

    def __str__(self) -> str:
        return self.name


class GmNote(Prepared):
    pass


class Encounter(Prepared):
    # JSON: [{"file": a character file, "count": 4, "hidden": false}, ...]
    # A kind may have "dice" too, which are rolled for its number. "count" is then their average.
    foes = models.TextField(default="[]")
