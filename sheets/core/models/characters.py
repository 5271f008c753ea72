from django.db import models
from django.db.models import Q
from django.urls import reverse

from sheets.base.ids import ID_LENGTH
from sheets.core.models.seats import Seat
from sheets.core.models.tables import Table


class Character(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    table = models.ForeignKey(Table, models.CASCADE, related_name="characters")
    document = models.TextField()
    # Out of the game, but kept: undo and restore bring it back with its notes.
    archived = models.BooleanField(default=False)
    offered_to = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="applicants")
    declined = models.BooleanField(default=False)  # by that table, until its player has seen so
    # Copies of facts in the document, for lists.
    name = models.CharField(max_length=80)
    owner = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="characters")
    npc = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["table", "archived"], name="characters_in_play")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.id])


class Note(models.Model):
    """Free text, apart from rules state so that neither can overwrite the other."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="notes")
    # A private note stays its author's alone, even when the character changes hands.
    author = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="private_notes")
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "author"], name="one_private_note"),
            models.UniqueConstraint(
                fields=["character"], condition=Q(author=None), name="one_shared_note"
            ),
        ]

    def __str__(self) -> str:
        return self.text[:40]
