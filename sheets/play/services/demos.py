from django.utils.translation import gettext as _

from rulesets.engine import Refusal, Ruleset
from sheets.core import actions, tables
from sheets.core.models import Seat
from sheets.core.writing import atomic
from sheets.dungeons import ready
from sheets.seats.services import seats


def create_demo(user_id: int, ruleset: Ruleset) -> Seat:
    """A table that is ready to play, made by the same actions that a GM would take."""
    if not ruleset.demo:
        raise Refusal(_("%(game)s has no demo table.") % {"game": ruleset.name})
    with atomic():
        name = _("%(game)s demo") % {"game": ruleset.name[:60]}
        seat = tables.create(user_id, ruleset, tables.unused_name(user_id, name))
        for _bot in range(ruleset.players[0] if ruleset.bot else 0):
            seats.add_bot(seat.table_id, seat.id)
        ready.open_in_it(seat.table_id, seat.id)
        for request in ruleset.demo:
            actions.act(seat.table_id, seat.id, request)
        return seat
