"""Carries out, once each, what was done on a sheet while it had no signal."""

from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from rulesets.engine import EVERYONE, Event, Line, Refusal, Request, Roll, Seat
from rulesets.engine.fields import clean_text
from rulesets.engine.perform import Outcome
from rulesets.engine.real_dice import check_face
from rulesets.engine.rolls import Die, faces_of
from sheets.alone.handed_dice import Hand, performed, rolls_in
from sheets.alone.rehearsal import MOST_DICE, MOST_ROLLS
from sheets.characters.services import notes
from sheets.core import log
from sheets.core.models import Entry
from sheets.core.state import TableState
from sheets.core.writing import hashed_key, locked

CLASH = "clash"


class Shown(BaseModel):
    """A roll as the page made it."""

    label: Line = ""
    dice: list[Die] = Field(min_length=1, max_length=MOST_DICE)
    total: Annotated[int, Field(ge=-(10**9), le=10**9)] | None = None

    def is_in(self, logged: Roll) -> bool:
        """The rules may add dice of their own, as for a critical hit."""
        ours, theirs = ([(d.sides, d.face) for d in one.dice] for one in (self, logged))
        same_total = self.total in (None, logged.total) or len(theirs) > len(ours)
        return theirs[: len(ours)] == ours and same_total

    def as_roll(self) -> Roll:
        total = sum(die.face for die in self.dice) if self.total is None else self.total
        return Roll(total=total, dice=self.dice, label=self.label)


class Tap(BaseModel):
    key: str = Field(min_length=1, max_length=100)
    label: Line = ""
    action: Line
    actor: Line | None = None
    params: dict[str, Any] = {}
    rolls: list[Shown] = Field([], max_length=MOST_ROLLS)
    # For an edit: the numbers that it was typed over, by their paths in the character's data.
    was: dict[Line, int] = Field({}, max_length=100)


class Writing(BaseModel):
    actor: Line
    note: notes.Kind
    text: str
    began_from: str


class Clash(BaseModel):
    reason: str
    theirs: str | None = None  # the notes as they now stand


def carry_out(table_id: str, seat_id: str, tap: Tap) -> Clash | None:
    """A clash is logged with its dice, under the tap's key, so it too happens only once."""
    for die in (die for roll in tap.rolls for die in roll.dice):
        check_face(die.face, die.sides)
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        if done := Entry.objects.filter(seat_id=seat.id, request_key=hashed_key(tap.key)).first():
            clashed = done.action == CLASH
            return Clash(reason=log.events_for(seat, done)[0].detail) if clashed else None
        try:
            outcome = _outcome(writer.table, seat, tap)
        except Refusal as refusal:
            event = Event(
                kind=CLASH,
                text=f"Made with no signal, and not applied: {tap.label or tap.action}.",
                audience=EVERYONE,
                rolls=[shown.as_roll() for shown in tap.rolls],
                detail=str(refusal),
            )
            writer.log(seat, CLASH, [event], tap.key)
            return Clash(reason=str(refusal))
        writer.record(seat, tap.action, outcome, tap.key)
        return None


def _outcome(table: TableState, seat: Seat, tap: Tap) -> Outcome:
    _refuse_blind_edit(table, tap)
    request = Request(action=tap.action, actor=tap.actor, params=tap.params)
    outcome = performed(table.snapshot, seat, request, _hand_of(tap))
    logged = rolls_in(outcome, seat)
    unused = [shown for shown in tap.rolls if not any(map(shown.is_in, logged))]
    labels = {roll.label for roll in logged}
    if any(shown is tap.rolls[0] or shown.label in labels for shown in unused):
        raise Refusal(_("The sheet had changed, and now rolls this with other dice or bonuses."))
    if unused:
        spare = [shown.as_roll() for shown in unused]
        outcome.events.append(
            Event(kind="dice", text="Also rolled, and not needed:", audience=EVERYONE, rolls=spare)
        )
    return outcome


def _hand_of(tap: Tap) -> Hand:
    left = [die for roll in tap.rolls for die in roll.dice]

    def hand(faces: range) -> int | None:
        at = next((at for at, die in enumerate(left) if faces_of(die.sides) == faces), None)
        return None if at is None else left.pop(at).face

    return hand


def _refuse_blind_edit(table: TableState, tap: Tap) -> None:
    character = table.snapshot.game.characters.get(tap.actor or "")
    data = character.data.model_dump() if character and tap.was else {}
    for path, was in tap.was.items():
        now: Any = data
        for name in path.split("."):
            now = now.get(name) if isinstance(now, dict) else None
        if isinstance(now, int) and now != was:
            sentence = _("A number that you typed over has since gone from %(was)s to %(now)s.")
            raise Refusal(sentence % {"was": was, "now": now})


def write(table: TableState, seat: Seat, writing: Writing) -> Clash | None:
    """It goes by the text that was written over, since several saves may wait in a row."""
    try:
        present = notes.check(table, seat, writing.actor, writing.note, writing.text)
        if present.text not in (clean_text(writing.began_from), clean_text(writing.text)):
            raise notes.Conflict(present)
        notes.save(table.id, seat.id, writing.actor, writing.note, writing.text, present.version)
    except notes.Conflict as conflict:
        reason = _("These notes were changed elsewhere while you had no signal.")
        return Clash(reason=reason, theirs=conflict.theirs.text)
    except Refusal as refusal:
        return Clash(reason=str(refusal))
    return None
