"""How much of the database the pictures at one account's tables may take."""

from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from rulesets.engine import Refusal
from sheets.characters.models import Portrait
from sheets.core.models import Seat
from sheets.handouts.models import Handout
from sheets.prep.models import Encounter

MAX_BYTES = 500_000_000


def check(table_id: str) -> None:
    """Call it after storing a picture, in the same transaction, which a refusal rolls back.

    A picture counts against whoever runs its table. A table run by a guest counts by itself.
    """
    hosts = Seat.objects.filter(host=True, removed=False)
    user_id = hosts.filter(table_id=table_id).values_list("user", flat=True).first()
    tables = (
        hosts.filter(user_id=user_id).values_list("table", flat=True) if user_id else [table_id]
    )
    kinds = (
        (Handout.objects.filter(table__in=tables), "image"),
        (Portrait.objects.filter(character__table__in=tables), "image"),
        (Encounter.objects.filter(table__in=tables), "foes"),  # which hold their portraits
    )
    sizes = (rows.aggregate(size=Sum(Length(column)))["size"] or 0 for rows, column in kinds)
    if sum(sizes) > MAX_BYTES:
        sentence = _("One GM’s tables hold %(megabytes)s MB of pictures. Remove some first.")
        raise Refusal(sentence % {"megabytes": MAX_BYTES // 10**6}, field="file")
