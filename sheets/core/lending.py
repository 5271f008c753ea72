"""A GM's browser that is lent to the players.

Lending signs the GM out, so no page, tab or socket of that browser can be the GM's any more. Its
session keeps only the right to play the table's heroes, and to sign the GM in again by a PIN.
"""

import math
import time
from typing import Any

from django.contrib import auth
from django.contrib.auth.models import AbstractUser
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from rulesets.engine import Forbidden, Malformed
from sheets.core import checks, state
from sheets.core.access import Sitting
from sheets.core.state import TableState

LOAN = "lent"  # in the session; a cookie of this name spares other browsers the look
PIN = "lending_pin"
PIN_LENGTH = 4
FREE_TRIES = 5
WAIT_SECONDS = 30  # after each further wrong PIN
_BACKEND = "django.contrib.auth.backends.ModelBackend"


def _hashed(pin: str) -> str:
    return salted_hmac("lending pin", pin, algorithm="sha256").hexdigest()


def choose_pin(request: HttpRequest, pin: str) -> None:
    if not (len(pin) == PIN_LENGTH and pin.isascii() and pin.isdigit()):
        raise Malformed(_("Choose a PIN of four digits."), field="pin")
    request.session[PIN] = _hashed(pin)


def lend(request: HttpRequest, table_id: str) -> None:
    user = request.user
    assert user.is_authenticated
    loan = {"table": table_id, "user": user.pk, "proof": user.get_session_auth_hash()}
    loan |= {"pin": request.session[PIN], "wrong": 0, "tried": 0}
    auth.logout(request)
    request.session[LOAN] = loan


def loan_of(request: HttpRequest) -> dict[str, Any] | None:
    loan: dict[str, Any] | None = request.session.get(LOAN)
    return loan


def _lender(loan: dict[str, Any]) -> AbstractUser | None:
    """A new password ends a loan, as it ends any session."""
    user = auth.get_user_model().objects.filter(pk=loan["user"], is_active=True).first()
    holds = user and constant_time_compare(user.get_session_auth_hash(), loan["proof"])
    return user if holds else None


def lent_table(request: HttpRequest, table_id: str) -> TableState:
    loan = loan_of(request)
    if loan is None or loan["table"] != table_id or _lender(loan) is None:
        raise checks.no_such_table()
    table = state.load(table_id)
    if not ((seat := table.seat_of_user(loan["user"])) and seat.is_gm):
        raise checks.no_such_table()
    return table


def sitting_of(request: HttpRequest, table_id: str, character_id: str) -> Sitting:
    """The seat of a hero's player. It is never the GM's."""
    table = lent_table(request, table_id)
    game = table.snapshot.game
    character = game.characters.get(character_id)
    seat = game.seat_of(character) if character else None
    if seat is None or seat.role != "player":
        raise checks.no_such_character()
    return Sitting(table, seat)


def take_back(request: HttpRequest, pin: str) -> None:
    loan = loan_of(request)
    if loan is None or (user := _lender(loan)) is None:
        raise Forbidden(_("The PIN no longer works. Sign in with your password."))
    wait = math.ceil(loan["tried"] + WAIT_SECONDS - time.time())
    if loan["wrong"] >= FREE_TRIES and wait > 0:
        sentence = _("Too many wrong PINs. Wait %(seconds)d s, or sign in with your password.")
        raise Malformed(sentence % {"seconds": wait}, field="pin")
    if not constant_time_compare(_hashed(pin), loan["pin"]):
        request.session[LOAN] = loan | {"wrong": loan["wrong"] + 1, "tried": time.time()}
        raise Malformed(_("That is not the PIN."), field="pin")
    request.session.flush()
    auth.login(request, user, _BACKEND)  # type: ignore[arg-type]  # `sheets` cannot name the model
    request.session[PIN] = loan["pin"]
