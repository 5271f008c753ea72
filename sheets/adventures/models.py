"""An adventure's text and pictures. What the party has done in it is in the game's document."""

from django.conf import settings
from django.db import models

from sheets.base.ids import ID_LENGTH, new_id
from sheets.prep.models import Prepared


class TableAdventure(Prepared):
    """A table's own copy. Its `text` is Markdown."""


class AdventurePicture(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    adventure = models.ForeignKey(TableAdventure, models.CASCADE, related_name="pictures")
    name = models.CharField(max_length=300)  # as the text has it
    image = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class LibraryAdventure(models.Model):
    """An adventure that its owner can copy to any table, of any game."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="adventures")
    name = models.CharField(max_length=80)
    archive = models.BinaryField()  # the zip that it exports as

    def __str__(self) -> str:
        return self.name
