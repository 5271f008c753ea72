"""Words for some seats only. They are not rules state, so undo leaves them alone."""

from django.utils.translation import gettext as _
from pydantic import Field

from rulesets.engine import Event, Malformed, Model, Refusal, Seat, Text, only
from sheets.core import checks, log
from sheets.core.state import TableState
from sheets.core.writing import locked
from sheets.seats.services import seats


class Whisper(Model):
    to: list[str] = Field(max_length=seats.MAX_SEATS, description="The ids of seats.")
    text: Text


def listeners(table: TableState, speaker: Seat) -> list[Seat]:
    others = (member.seat for member in table.members.values() if member.seat.id != speaker.id)
    return [seat for seat in others if not table.is_tv(seat.id)]


def send(table_id: str, seat_id: str, whisper: Whisper, *, key: str = "") -> list[Event]:
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        if earlier := writer.earlier(seat, "whisper", key):
            return log.events_for(seat, earlier)
        checks.refuse_onlooker(seat)
        if not writer.table.ruleset.is_rpg:
            raise Refusal(_("%(game)s has no whispers.") % {"game": writer.table.ruleset.name})
        if not whisper.text:
            raise Malformed(_("Write something first."), field="text")
        hearers = [one for one in listeners(writer.table, seat) if one.id in whisper.to]
        if not hearers or len(hearers) < len(set(whisper.to)):
            raise Malformed(_("Choose who hears it, among the others at this table."), field="to")
        names = ", ".join(one.name for one in hearers)
        heard = Event(
            kind="whisper",
            text=f"{seat.name} whispers to {names}: {whisper.text}",
            audience=only(*(one.id for one in hearers)),
        )
        said = heard.model_copy(update={"audience": only(seat.id), "tone": "quiet"})
        writer.log(seat, "whisper", [said, heard], key)
        return [said]
