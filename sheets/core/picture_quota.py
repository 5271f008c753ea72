"""How much of the database the pictures at one account's tables may take."""

from django.db.models import Model, Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from rulesets.engine import Refusal
from sheets.core.models import Seat

MAX_BYTES = 500_000_000

_COUNTED: list[tuple[type[Model], str, str]] = []


def count(model: type[Model], column: str, table: str = "table") -> None:
    """Count a column that holds pictures. `table` leads from its row to the table."""
    _COUNTED.append((model, column, table))


def check(table_id: str) -> None:
    """Call it after storing a picture, in the same transaction, which a refusal rolls back.

    A picture counts against whoever runs its table. A table run by a guest counts by itself.
    """
    hosts = Seat.objects.filter(host=True, removed=False)
    user_id = hosts.filter(table_id=table_id).values_list("user", flat=True).first()
    tables = (
        hosts.filter(user_id=user_id).values_list("table", flat=True) if user_id else [table_id]
    )
    sizes = (
        model._default_manager.filter(**{f"{table}__in": tables}).aggregate(
            size=Sum(Length(column), default=0)
        )["size"]
        for model, column, table in _COUNTED
    )
    if sum(sizes) > MAX_BYTES:
        sentence = _("One GM’s tables hold %(megabytes)s MB of pictures. Remove some first.")
        raise Refusal(sentence % {"megabytes": MAX_BYTES // 10**6}, field="file")
