from django.db import models
from django.utils import timezone

from rulesets.engine.things import Thing
from sheets.base.ids import ID_LENGTH, new_id
from sheets.core.models import Seat, Table


class CompendiumEntry(models.Model):
    """One of a table's own things. Sheets hold copies, so no action ever reads these rows."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    table = models.ForeignKey(Table, models.CASCADE, related_name="compendium")
    name = models.CharField(max_length=80)
    document = models.TextField()
    on_sale = models.BooleanField(default=False)
    # Until the GM accepts it, it is a proposal and no part of the compendium.
    proposer = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    proposed_for = models.CharField(max_length=ID_LENGTH, blank=True)  # a character's id
    version = models.PositiveIntegerField(default=0)  # so that two tabs cannot overwrite
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created", "id"]

    def __str__(self) -> str:
        return self.name

    @property
    def thing(self) -> Thing:
        return Thing.model_validate_json(self.document)

    def hold(self, thing: Thing) -> None:
        """Keep its design, without what happened to one copy of it."""
        self.name = thing.name
        self.document = thing.model_dump_json(
            exclude={"id", "used", "equipped"}, exclude_defaults=True
        )
