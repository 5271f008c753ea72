"""Secrets that stand for an account or a guest's seat. Only their hashes are stored."""

import hashlib
import secrets
from dataclasses import dataclass

from django.contrib.auth import get_user_model
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from rulesets.engine import Refusal, Unknown
from sheets.base import sql
from sheets.core.models import Token

MAX_TOKENS = 100  # for each account
MIN_ASKER = 32  # characters


@dataclass(frozen=True)
class Caller:
    user_id: int | None = None
    guest_digests: frozenset[str] = frozenset()


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def guest_with(key: str) -> Caller:
    return Caller(None, frozenset([digest(key)]))


def issue_for_user(user_id: int, label: str = "") -> str:
    if Token.objects.filter(user_id=user_id).count() >= MAX_TOKENS:
        raise Refusal(
            _("An account can have %(limit)s tokens. Revoke one first.") % {"limit": MAX_TOKENS}
        )
    secret = secrets.token_hex(24)
    Token.objects.create(digest=digest(secret), user_id=user_id, label=label)
    return secret


def revoke(user_id: int, token_id: str) -> None:
    deleted, _by_model = Token.objects.filter(pk=token_id, user_id=user_id).delete()
    if not deleted:
        raise Unknown(_("There is no such token."))


def new_key() -> str:
    return secrets.token_hex(16)


def repeatable(asker: str, *request: object) -> str:
    """A key that comes out the same when a request is sent twice, even at the same instant.

    `asker` is a secret that only the sender knows. One short enough to guess is not used.
    """
    if len(asker) < MIN_ASKER:
        return new_key()
    return salted_hmac("seat key", repr((asker, *request)), algorithm="sha256").hexdigest()[:32]


def issue_for_seat(seat_id: str, key: str | None = None) -> str:
    """Call it while the table is locked, since the table's state holds its guests' keys."""
    secret = key or new_key()
    Token.objects.create(digest=digest(secret), seat_id=seat_id)
    return secret


def bearer_of(secret: str) -> Caller | None:
    hashed = digest(secret)
    found = sql.rows(
        f"SELECT t.user_id FROM {Token._meta.db_table} t"
        f" LEFT JOIN {get_user_model()._meta.db_table} u ON u.id = t.user_id"
        " WHERE t.digest = %s AND (u.id IS NULL OR u.is_active)",
        hashed,
    )
    if not found:
        return None
    return Caller(user_id) if (user_id := found[0][0]) else Caller(None, frozenset([hashed]))
