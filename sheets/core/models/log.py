from django.db import models
from django.db.models import Q
from django.utils import timezone

from sheets.base.ids import ID_LENGTH, new_id
from sheets.core.models.seats import Seat
from sheets.core.models.tables import Table


class Entry(models.Model):
    """One action in a table's log."""

    # Seats see this and never the primary key, whose gaps would betray secret entries.
    key = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id)
    table = models.ForeignKey(Table, models.CASCADE, related_name="entries", db_index=False)
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+", db_index=False)
    action = models.CharField(max_length=60)
    created = models.DateTimeField(default=timezone.now)
    events = models.TextField()  # JSON
    readers = models.TextField()  # " gm others <seat id> ": who may find something in `events`
    characters = models.TextField(blank=True)  # " <id> <id> ": whom `events` are about
    request_key = models.CharField(max_length=64, blank=True)
    facts = models.TextField(
        blank=True, db_default=""
    )  # JSON: what it adds to a recap, if anything
    # JSON: see `services.undo_images`. Empty once it can no longer be undone.
    images = models.TextField(blank=True)
    revealing = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["table", "id"], name="log_in_order"),
            models.Index(fields=["table", "id"], condition=Q(images__gt=""), name="undo_stack"),
            models.Index(fields=["table", "id"], condition=Q(facts__gt=""), name="recap_facts"),
            models.Index(fields=["seat", "request_key"], name="repeated_requests"),
        ]

    def __str__(self) -> str:
        return self.action
