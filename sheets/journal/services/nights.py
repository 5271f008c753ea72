"""Game nights: stretches of a table's log, marked by the GM."""

from collections.abc import Callable

from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from rulesets.engine import (
    EVERYONE,
    Event,
    Malformed,
    Refusal,
    Request,
    Seat,
    Unknown,
    things,
    validated,
)
from rulesets.engine.fields import clean_line, clean_text
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import TooLarge
from rulesets.engine.rpg.calls import put_all_away
from rulesets.engine.rpg.facts import fighters
from sheets.core import actions, undo
from sheets.core.access import Sitting
from sheets.core.models import Entry
from sheets.core.writing import Writer, locked
from sheets.journal.models import Night
from sheets.journal.services import recaps

LONGEST_TITLE = 80
# A `night` begins or ends at this moment. `sitting` is the GM's.
night_marked = Signal()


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


def uncounted(table_id: str) -> Night | None:
    """The play since the latest night ended, as the night that it would make. It is not saved."""
    latest = of_table(table_id).first()
    if latest and latest.last_id is None:
        return None
    since = Entry.objects.filter(table_id=table_id, id__gt=latest.last_id if latest else 0)
    if not since.filter(Q(facts__gt="") | Q(revealing=True), undone=False).exists():
        return None
    number = latest.number + 1 if latest else 1
    return Night(table_id=table_id, number=number, first=since.earliest("id"))


def start(table_id: str, seat_id: str, title: str = "", *, with_earlier: bool = False) -> Night:
    """`with_earlier` counts the play since the latest night as part of this one."""
    with locked(table_id) as writer:
        return _start(writer, writer.host(seat_id), _clean_title(title), with_earlier)


def _start(writer: Writer, seat: Seat, title: str, with_earlier: bool) -> Night:
    table, latest = writer.table, of_table(writer.table.id).first()
    if not table.ruleset.is_rpg:
        raise Refusal(_("%(game)s has no game nights.") % {"game": table.ruleset.name})
    if latest and latest.last_id is None:
        raise Refusal(_("Night %(number)s is still on. End it first.") % {"number": latest.number})
    named = f": {title}" if title else "."
    earlier = uncounted(table.id) if with_earlier else None
    if night := earlier:
        _log_mark(writer, seat, f"The play so far counts as night {night.number}{named}")
    else:
        number = latest.number + 1 if latest else 1
        night = Night(table_id=table.id, number=number, opening=latest is not None)
        night.first = _log_mark(writer, seat, f"Night {number} begins{named}")
    night.title = title
    night.save()
    if not earlier:
        night_marked.send(Night, sitting=Sitting(writer.table, seat), night=night)
    if night.opening:
        writer.reload()
    return night


def end(table_id: str, seat_id: str, *, with_earlier: bool = False, title: str = "") -> Night:
    """If no night is on, `with_earlier` makes one of the play since the latest."""
    with locked(table_id) as writer:
        seat, night = writer.host(seat_id), of_table(table_id).filter(last=None).first()
        if night is None and with_earlier and uncounted(table_id):
            night = _start(writer, seat, _clean_title(title), with_earlier)
        if night is None:
            raise Refusal(_("No game night is on."))
        return _end(writer, seat, night)


def end_with(table_id: str, seat_id: str, request: Request, key: str) -> None:
    """A game's own button for the end of a session ends the night too, and one undo serves."""
    with locked(table_id) as writer:
        seat, table = writer.host(seat_id), writer.table
        action = table.ruleset.action_named.get(request.action)
        if action is None or (action.who, action.actor, action.when) != ("gm", "none", None):
            raise Unknown(_("That does not end a night."))
        if key and actions.was_done(table_id, seat_id, key):
            return
        night = of_table(table_id).filter(last=None).first()
        if table.private or not (night or uncounted(table_id)):
            actions.act(table_id, seat_id, request, key=key)
        else:
            given = (
                {"params": validated(action.params, request.params)} if action.takes_params else {}
            )
            night = night or _start(writer, seat, "", True)
            _end(writer, seat, night, lambda play: action.apply(play, **given), key)


def _end(
    writer: Writer,
    seat: Seat,
    night: Night,
    first: Callable[[AnyPlay], None] | None = None,
    key: str = "",
) -> Night:
    def close(play: AnyPlay) -> None:
        if first:
            first(play)
        play.say("night", f"Night {night.number} ends.")
        things.recharge(play, "night")
        if play.ruleset.on_night_end:
            play.ruleset.on_night_end(play)
        put_all_away(play)

    night.last = writer.run(seat, Night.END, close, key)
    night.save(update_fields=["last"])
    night_marked.send(Night, sitting=Sitting(writer.table, seat), night=night)
    close_opening(writer)
    return night


def play_on(table_id: str, seat_id: str) -> None:
    with locked(table_id) as writer:
        writer.host(seat_id)
        close_opening(writer)


def close_opening(writer: Writer) -> None:
    """Take "Last time" off the screens."""
    if Night.objects.filter(table_id=writer.table.id, opening=True).update(opening=False):
        writer.reload()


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


def edit(
    table_id: str,
    seat_id: str,
    number: int,
    *,
    title: str | None = None,
    written: str | None = None,
) -> Night:
    """The log keeps the title that the night began with."""
    with locked(table_id) as writer:
        writer.host(seat_id)
        night = numbered(table_id, number)
        if title is not None:
            night.title = _clean_title(title)
        if written is not None:
            written = _clean_recap(written)
            # A draft that is saved as it came goes on following the log.
            night.written = "" if written == recaps.draft(night) else written
        night.save(update_fields=["title", "written"])
        writer.reload()  # it may be on the screens as "Last time"
        return night


def _clean_recap(text: str) -> str:
    text = clean_text(text).strip()
    if len(text) > Night.LONGEST_RECAP:
        raise TooLarge(
            _("A recap holds %(limit)s characters.") % {"limit": f"{Night.LONGEST_RECAP:,}"},
            field="written",
        )
    return text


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
