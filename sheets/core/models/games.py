from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from sheets.base.ids import ID_LENGTH, new_id


class GameText(models.Model):
    """One version of a game file. It belongs to nobody, and stays while anything uses it."""

    id = models.CharField(primary_key=True, max_length=60)  # its ruleset's
    text = models.TextField()

    def __str__(self) -> str:
        return self.id


class OwnGame(models.Model):
    """A game that an account can edit and start tables of."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="games")
    family = models.CharField(max_length=60)  # what the ids of its versions begin with
    draft = models.TextField()  # as last typed, with any mistakes
    created = models.DateTimeField(default=timezone.now)
    # Copies of facts in the file, for lists.
    name = models.CharField(max_length=80)
    blurb = models.TextField(blank=True)
    icon = models.CharField(max_length=60, default="dices")
    hue = models.PositiveSmallIntegerField(default=55)

    class Meta:
        ordering = ["created", "id"]
        constraints = [models.UniqueConstraint(fields=["owner", "family"], name="one_of_a_family")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("builder", args=[self.id])


class GameVersion(models.Model):
    game = models.ForeignKey(OwnGame, models.CASCADE, related_name="versions")
    source = models.ForeignKey(GameText, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_of_a_number")]

    def __str__(self) -> str:
        return self.source_id
