"""Game nights: stretches of a table's log, marked by the GM."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rulesets.engine import EVERYONE, Event, Malformed, Refusal, Seat, Unknown, things
from rulesets.engine.fields import clean_line
from rulesets.engine.play import AnyPlay
from rulesets.engine.rpg.facts import fighters
from sheets.core import undo
from sheets.core.models import Entry
from sheets.core.writing import Writer, locked
from sheets.journal.models import Night

LONGEST_TITLE = 80


def of_table(table_id: str) -> QuerySet[Night]:
    """The latest first."""
    return (
        Night.objects.filter(table_id=table_id).select_related("first", "last").order_by("-number")
    )


def numbered(table_id: str, number: int) -> Night:
    if (night := of_table(table_id).filter(number=number).first()) is None:
        raise Unknown(_("There is no such game night."))
    return night


def name_of(night: Night) -> str:
    name = _("Night %(number)s: %(title)s") if night.title else _("Night %(number)s")
    return name % {"number": night.number, "title": night.title}


def holds(night: Night, entry_number: int) -> bool:
    return night.first_id <= entry_number <= (night.last_id or entry_number)


def start(table_id: str, seat_id: str, title: str = "") -> Night:
    title = _clean_title(title)
    with locked(table_id) as writer:
        seat, latest = writer.host(seat_id), of_table(table_id).first()
        if not writer.table.ruleset.is_rpg:
            raise Refusal(_("%(game)s has no game nights.") % {"game": writer.table.ruleset.name})
        if latest and latest.last_id is None:
            raise Refusal(
                _("Night %(number)s is still on. End it first.") % {"number": latest.number}
            )
        night = Night(table_id=table_id, number=latest.number + 1 if latest else 1, title=title)
        named = f": {title}" if title else "."
        night.first = _log_mark(writer, seat, f"Night {night.number} begins{named}")
        night.save()
        return night


def end(table_id: str, seat_id: str) -> Night:
    with locked(table_id) as writer:
        seat, night = writer.host(seat_id), of_table(table_id).filter(last=None).first()
        if night is None:
            raise Refusal(_("No game night is on."))

        def close(play: AnyPlay) -> None:
            play.say("night", f"Night {night.number} ends.")
            play.game.calls = [call for call in play.game.calls if call.is_open]
            things.recharge(play, "night")
            if play.ruleset.on_night_end:
                play.ruleset.on_night_end(play)

        night.last = writer.run(seat, Night.END, close)
        night.save(update_fields=["last"])
        return night


def reopen(table_id: str, seat_id: str) -> Night:
    """The latest night goes on, and takes in whatever has happened since it ended.

    If that is nothing, what the game did at the night's end is taken back too.
    """
    with locked(table_id) as writer:
        seat, night = writer.host(seat_id), of_table(table_id).first()
        if night is None:
            raise Refusal(_("No game night has been played yet."))
        if (end := night.last) is None:
            raise Refusal(_("Night %(number)s is still on.") % {"number": night.number})
        if end == writer.undo_stack().filter(undone=False).order_by("-id").first():
            undo.turn_round(writer, end)
            writer.forget_redo()
        else:
            writer.undo_stack().filter(id__lte=end.id).update(images="")
        night.last = None
        night.save(update_fields=["last"])
        _log_mark(writer, seat, f"Night {night.number} goes on.")
        return night


def rename(table_id: str, seat_id: str, number: int, title: str) -> Night:
    """The log keeps the title that the night began with."""
    with locked(table_id) as writer:
        writer.host(seat_id)
        night = numbered(table_id, number)
        night.title = _clean_title(title)
        night.save(update_fields=["title"])
        return night


def _clean_title(title: str) -> str:
    title = clean_line(title)
    if len(title) > LONGEST_TITLE:
        raise Malformed(
            _("A title holds %(limit)s characters.") % {"limit": LONGEST_TITLE}, field="title"
        )
    return title


def _log_mark(writer: Writer, seat: Seat, text: str) -> Entry:
    """A fight that is under way belongs to this night too."""
    mark = Event(kind="night", text=text, audience=EVERYONE)
    return writer.log(seat, "night", [mark], facts=fighters(writer.table.snapshot.game))
