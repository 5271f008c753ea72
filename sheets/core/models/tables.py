from django.db import models
from django.urls import reverse
from django.utils import timezone

from sheets.base.ids import ID_LENGTH, new_id, new_join_code


class NotDeleted(models.Manager["Table"]):
    def get_queryset(self) -> models.QuerySet["Table"]:
        return super().get_queryset().filter(deleted=None)


class Table(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    name = models.CharField(max_length=80)
    ruleset = models.CharField(max_length=60)
    private = models.BooleanField(default=False)  # where one person keeps characters
    join_code = models.CharField(max_length=ID_LENGTH, unique=True, default=new_join_code)
    document = models.TextField()
    # Random, not a counter, so that a restored backup cannot be mistaken for a cached state.
    revision = models.CharField(max_length=ID_LENGTH, default=new_id)
    has_redo = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)
    # While it waits to be brought back or purged. See services/deleted_tables.py.
    deleted = models.DateTimeField(null=True)
    parting = models.TextField(blank=True, default="")  # JSON

    objects = NotDeleted()
    with_deleted = models.Manager["Table"]()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])
