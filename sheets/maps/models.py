"""An adventure's maps. What is uncovered on them is in the game's document."""

from django.db import models
from django.utils.crypto import get_random_string

from sheets.adventures.models import TableAdventure
from sheets.base.ids import ID_LENGTH, new_id


def new_tag() -> str:
    return get_random_string(5)


class TableMap(models.Model):
    """One level."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    adventure = models.ForeignKey(TableAdventure, models.CASCADE, related_name="maps")
    tag = models.CharField(max_length=5, default=new_tag)  # its short name in the game's marks
    position = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=1)
    level = models.TextField()  # a `Level`, as JSON
    picture = models.BinaryField(null=True)
    pointer = models.JSONField(null=True)  # the last spot that someone pointed at

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.tag
