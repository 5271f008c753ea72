from django.db import models

from sheets.journal.models import Night


class NightSheets(models.Model):
    """How the party's printed sheets stood at each end of a night: a digest, by character."""

    night = models.OneToOneField(Night, models.CASCADE, primary_key=True, related_name="+")
    at_start = models.TextField(default="{}")  # JSON
    at_end = models.TextField(default="{}")

    def __str__(self) -> str:
        return str(self.night)
