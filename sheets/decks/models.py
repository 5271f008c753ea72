from django.conf import settings
from django.db import models

from sheets.base.ids import ID_LENGTH, new_id


class SavedDeck(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="decks")
    name = models.CharField(max_length=200)
    document = models.TextField()  # a deck file in our JSON format
    version = models.PositiveIntegerField(default=0)  # so that two editors cannot overwrite
    updated = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name
