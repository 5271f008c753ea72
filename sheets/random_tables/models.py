from django.db import models

from sheets.prep.models import Prepared


class RandomTable(Prepared):
    """Its `text` is the rows as the GM typed them."""

    # What an upgrade did to its reading. Saving the table clears it.
    notice = models.CharField(max_length=200, blank=True, default="")
