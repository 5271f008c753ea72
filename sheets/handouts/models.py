from django.db import models

from sheets.core.models import Seat
from sheets.prep.models import Prepared


class Handout(Prepared):
    image = models.BinaryField(null=True)
    shown_to_all = models.BooleanField(default=False)
    shown_to = models.ManyToManyField(Seat, related_name="handouts")
    shown_at = models.DateTimeField(null=True)
