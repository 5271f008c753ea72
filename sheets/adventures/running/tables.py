"""Rolling on a table that a text holds or names. The row becomes a text with its own buttons."""

from django.utils.translation import gettext as _

from rulesets.engine import GM_ONLY, Seat, Unknown
from rulesets.engine.play import AnyPlay
from sheets.adventures import texts
from sheets.adventures.running.acting import Rule
from sheets.adventures.texts import Text
from sheets.core.access import Sitting
from sheets.core.state import TableState
from sheets.random_tables import services as random_tables

WANDERING = "wandering"


def rule_for(table: TableState, seat: Seat, text: Text, table_id: str) -> Rule:
    """In secret, since its rows are the GM's text."""
    if (own := text.table(table_id)) is None:
        return random_tables.rule_for(table, seat, table_id, secret=True)
    holder = text.id if table_id in text.read.tables else text.home.id

    def rule(play: AnyPlay) -> None:
        rolls = [
            play.roll(None, throw.expression, throw.name, secret=True)
            for throw in own.rolled.throws
        ]
        totals = [one.total for one in rolls]
        name, result = own.name or text.name, own.rolled.at(*totals).text
        play.game.exploration.draw(name, own.at(*totals).passage.text, holder, own.id)
        said = f"{name}, in secret: {result}"
        play.say("random-table", said, rolls=rolls, data={"result": result}, to=GM_ONLY)

    return rule


def for_clocks(sitting: Sitting) -> list[tuple[str, str]]:
    """Each adventure's wandering table, by an id that outlasts any edit of it."""
    listed = texts.adventures_at(sitting.table) if sitting.seat.is_gm else []
    adventures = (texts.find(sitting, one.id) for one in listed)
    return [
        (f"{text.id}-{WANDERING}", f"{table.name} ({text.name})")
        for text in adventures
        if (table := text.read.wandering)
    ]


def for_a_clock(table: TableState, seat: Seat, offered_id: str) -> Rule:
    text = texts.find_adventure(Sitting(table, seat), offered_id.removesuffix(f"-{WANDERING}"))
    if text.read.wandering is None:
        raise Unknown(_("There is no such random table."))
    return rule_for(table, seat, text, text.read.wandering.id)
