from django.db import models

from sheets.base.ids import ID_LENGTH, new_id
from sheets.core.models import Entry, Table


class Night(models.Model):
    """A game night: the table's entries from `first` to `last`, or to the end while it is on."""

    END = "end-night"  # the action of the entry that ends one
    LONGEST_RECAP = 50_000

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    table = models.ForeignKey(Table, models.CASCADE, related_name="nights")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=80, blank=True)
    first = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    last = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    written = models.TextField(blank=True, default="")  # the GM's own recap, for everyone
    opening = models.BooleanField(default=False)  # "Last time" is on the screens

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="nights_in_order")]

    def __str__(self) -> str:
        return self.title or f"Night {self.number}"
