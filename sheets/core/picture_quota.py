"""How much of the database one account's pictures may take."""

from collections.abc import Iterable

from django.db.models import Model, Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from rulesets.engine import Refusal
from sheets.core.models import Seat

MAX_BYTES = 500_000_000

_COUNTED: list[tuple[type[Model], str, str]] = []
_OF_ACCOUNTS: list[tuple[type[Model], str, str]] = []


def count(model: type[Model], column: str, table: str = "table") -> None:
    """Count a column that holds pictures. `table` leads from its row to the table."""
    _COUNTED.append((model, column, table))


def count_for_account(model: type[Model], column: str, owner: str) -> None:
    """The same for pictures that belong to no table. `owner` leads from the row to an account."""
    _OF_ACCOUNTS.append((model, column, owner))


def check(table_id: str) -> None:
    """Call it after storing a picture, in the same transaction, which a refusal rolls back.

    A picture counts against whoever runs its table. A table run by a guest counts by itself.
    """
    hosts = Seat.objects.filter(host=True, removed=False)
    user_id = hosts.filter(table_id=table_id).values_list("user", flat=True).first()
    if user_id:
        check_account(user_id)
    else:
        _check(_size(_COUNTED, [table_id]))


def check_account(user_id: int) -> None:
    hosted = Seat.objects.filter(host=True, removed=False, user_id=user_id)
    _check(_size(_COUNTED, hosted.values_list("table", flat=True)) + _size(_OF_ACCOUNTS, [user_id]))


def _size(columns: list[tuple[type[Model], str, str]], owners: Iterable[object]) -> int:
    return sum(
        model._default_manager.filter(**{f"{owner}__in": owners}).aggregate(
            size=Sum(Length(column), default=0)
        )["size"]
        for model, column, owner in columns
    )


def _check(size: int) -> None:
    if size > MAX_BYTES:
        sentence = _(
            "One GM’s tables and decks hold %(megabytes)s MB of pictures. Remove some first."
        )
        raise Refusal(sentence % {"megabytes": MAX_BYTES // 10**6}, field="file")
