"""Whose session a request has, in one query where Django makes two and checks two signatures."""

from django.contrib.auth import HASH_SESSION_KEY, get_user_model
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from sheets.base import sql

REMEMBERED = 10_000

# By a session's key: the account that Django found for it, and that account's hashed password.
# A key never passes to another account, since signing in or out replaces it.
_verified: dict[str, tuple[int, str]] = {}


def user_id_of(request: HttpRequest) -> int | None:
    """The database is asked each time, so a sign-out or a new password tells in every process."""
    request.session.accessed = True  # the reply varies with the cookie
    if (key := request.session.session_key) is None:
        return None
    if known := _verified.get(key):
        if _still_holds(key, *known):
            return known[0]
        _verified.pop(key, None)
    user = request.user
    if not user.is_authenticated:
        return None
    # Not if this very request has changed the password under the session.
    if request.session.get(HASH_SESSION_KEY) == user.get_session_auth_hash():
        if len(_verified) >= REMEMBERED:
            _verified.clear()
        _verified[key] = (user.pk, user.password)
    return int(user.pk)


def _still_holds(key: str, user_id: int, password: str) -> bool:
    query = (
        f"SELECT 1 FROM {Session._meta.db_table} s, {get_user_model()._meta.db_table} u"
        " WHERE s.session_key = %s AND s.expire_date > %s"
        " AND u.id = %s AND u.password = %s AND u.is_active"
    )
    return bool(sql.rows(query, key, timezone.now(), user_id, password))
