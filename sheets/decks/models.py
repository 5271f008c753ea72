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


class DeckPicture(models.Model):
    """Apart from the deck's document, so that editing a card reads no pictures."""

    deck = models.ForeignKey(SavedDeck, models.CASCADE, related_name="pictures")
    name = models.CharField(max_length=40)
    image = models.BinaryField()
    waiting = models.BooleanField(default=False)  # chosen in the editor for a card not yet saved

    class Meta:
        constraints = (models.UniqueConstraint(fields=["deck", "name"], name="one_deck_picture"),)

    def __str__(self) -> str:
        return self.name
