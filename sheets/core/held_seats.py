"""The seats that someone holds, by account or as a guest."""

from django.db.models import Q, QuerySet

from sheets.core.models import Seat, Token
from sheets.core.tokens import Caller


def of_caller(caller: Caller) -> QuerySet[Seat]:
    as_guest = Token.objects.filter(digest__in=caller.guest_digests).values("seat")
    held = Q(pk__in=as_guest) | Q(user_id=caller.user_id) if caller.user_id else Q(pk__in=as_guest)
    return Seat.objects.filter(held, removed=False, table__deleted=None)
