"""What a sender was looking at. It is made from their view alone, so it betrays nothing."""

from django.utils.translation import gettext as _

from rulesets.engine import Refusal
from rulesets.engine.views import AnyView
from sheets.core import log


def expectation(view: AnyView, last_entry: str) -> str:
    return f"{view.turn_seen}.{last_entry}"


def current(table_id: str, view: AnyView) -> str:
    latest = log.newest(table_id, view.seat, 1)
    return expectation(view, latest[0].key if latest else "")


def check_turn(view: AnyView, expect: str) -> None:
    if expect.partition(".")[0] != view.turn_seen:
        raise Refusal(_("That turn has already passed."))


def check_nothing_happened(table_id: str, view: AnyView, expect: str) -> None:
    if expect != current(table_id, view):
        raise Refusal(_("Play has moved on since you looked. Check the table and try again."))
