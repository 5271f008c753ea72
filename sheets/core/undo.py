"""Undo and redo put saved images back; they never replay."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from rulesets.engine import ALL_BUT_GM, GM_ONLY, Event, Forbidden, Refusal, Seat, only
from rulesets.engine.documents import load_game
from rulesets.engine.views import Snapshot
from sheets.core import checks, expectations, log, signals, undo_images
from sheets.core.models import Entry
from sheets.core.writing import Writer, locked


def undo(table_id: str, seat_id: str, *, key: str = "", expect: str | None = None) -> list[Event]:
    return _step(table_id, seat_id, "undo", key, expect)


def redo(table_id: str, seat_id: str, *, key: str = "", expect: str | None = None) -> list[Event]:
    return _step(table_id, seat_id, "redo", key, expect)


def _step(table_id: str, seat_id: str, verb: str, key: str, expect: str | None) -> list[Event]:
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        if not writer.table.ruleset.is_rpg:
            raise Refusal(_("%(game)s has no undo or redo.") % {"game": writer.table.ruleset.name})
        if earlier := writer.earlier(seat, verb, key):
            return log.events_for(seat, earlier)
        if expect is not None:
            expectations.check_nothing_happened(table_id, writer.table.snapshot.view(seat), expect)
        entry = _to_undo(writer, seat) if verb == "undo" else _to_redo(writer, seat)
        turn_round(writer, entry)
        events = _report(seat, verb, entry)
        return log.events_for(seat, writer.log(seat, verb, events, key))


def _to_undo(writer: Writer, seat: Seat) -> Entry:
    checks.refuse_onlooker(seat)
    done = writer.undo_stack().filter(undone=False).order_by("-id")
    if not seat.is_gm:
        # Secret actions must not stand in a player's way, or the refusal would tell of them.
        done = done.filter(log.readable_by(seat) | Q(seat_id=seat.id))
    if (entry := done.first()) is None:
        raise Refusal(_("There is nothing to undo."))
    if not seat.is_gm and entry.seat_id != seat.id:
        raise Forbidden(_("The latest action is not yours. Ask the GM to undo it."))
    if not seat.is_gm and entry.revealing:
        raise Forbidden(_("That action rolled dice or revealed something. Ask the GM to undo it."))
    return entry


def _to_redo(writer: Writer, seat: Seat) -> Entry:
    if not seat.is_gm:
        raise Forbidden(_("Only the GM can redo."))
    if (entry := writer.undo_stack().filter(undone=True).order_by("id").first()) is None:
        raise Refusal(_("There is nothing to redo."))
    return entry


def turn_round(writer: Writer, entry: Entry) -> None:
    """Undo the entry or, if it is undone, redo it."""
    table = writer.table
    signals.turning_round.send(entry, writer=writer)
    if (changes := undo_images.turned_round(entry, table.image)) is None:
        raise Refusal(_("The game has changed since. Ask the GM to undo it."))
    wanted = {**table.image, **{key: then for key, (now, then) in changes.items()}}
    image = {key: text for key, text in wanted.items() if text is not None}
    game = load_game(table.ruleset, image, table.snapshot.game.seats.values(), solo=table.private)
    entry.undone, entry.images = not entry.undone, undo_images.packed(changes)
    entry.save(update_fields=["undone", "images"])
    writer.store(Snapshot(table.ruleset, game, image), changes, has_redo=True)
    if changes.keys() - table.image.keys():
        writer.reload()  # a character is back, and its notes with it


def _report(seat: Seat, verb: str, entry: Entry) -> list[Event]:
    """Tell those who saw the original, each in the words that they saw, unless it is a secret."""
    originals = log.load_events(entry.events)
    for_others = [event for event in originals if event.audience.others and not event.audience.but]
    groups = [(GM_ONLY, [e for e in originals if e.audience.gm]), (ALL_BUT_GM, for_others)]
    if not for_others:
        named = {key for event in originals for key in event.audience.seats}
        groups += [
            (only(key), [e for e in originals if key in e.audience.seats])
            for key in sorted(named - {seat.id} if seat.is_gm else named)
        ]
    reports = []
    for audience, seen in (group for group in groups if group[1]):
        text, data = f"{seat.name} {verb}es: {_headline(seen)}", dict[str, object](entry=entry.key)
        if entry.action in log.DISCLOSURES and not audience.gm:
            text = f"{seat.name} {'takes something back' if verb == 'undo' else 'restores it'}."
            data["withdrawn"] = verb == "undo"
        reports.append(Event(kind=verb, text=text, audience=audience, tone="quiet", data=data))
    return reports


def _headline(events: Sequence[Event]) -> str:
    return next((event for event in events if event.tone != "quiet"), events[0]).text
