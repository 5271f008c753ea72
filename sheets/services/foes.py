"""Bringing prepared foes to the table."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import Field

from rulesets.engine import GM_ONLY, Dice, Event, Request, Seat, turns
from rulesets.engine.documents import differences
from rulesets.engine.fields import Name
from rulesets.engine.files import CharacterFile
from rulesets.engine.perform import Outcome, change, perform
from rulesets.engine.play import AnyPlay
from rulesets.engine.rpg.foes import AddFoes, add_handful, split_count
from sheets.models import Note
from sheets.services import actions, library, log
from sheets.services.writing import Writer, locked


class Handful(NamedTuple):
    file: CharacterFile
    number: int
    hidden: bool


class AnyFoes(AddFoes):
    name: Name = Field("", description='A foe’s name, with a count if you like: "4 goblins".')
    foe: str | None = Field(None, description="The id of a library foe, in place of a name.")


def add(table_id: str, seat_id: str, asked: AnyFoes, *, key: str = "") -> list[Event]:
    """The action `add-foes`, which here knows the GM's library too."""
    with locked(table_id) as writer:
        table, seat = writer.table, writer.table.seat(seat_id)
        own_foes = library.at_table(table, seat)
        if earlier := writer.earlier(seat, "add-foes", key):
            return log.events_for(seat, earlier)
        counted, name = split_count(asked.name)
        file = None
        if asked.foe:
            file = library.file_of(library.find(own_foes, asked.foe))
        elif not asked.stats and asked.data is None:
            file = library.own_named(table, seat, name)
        if file:
            if asked.minor is not None:
                file.character.minor = asked.minor
            handful = Handful(file, counted or asked.count or 1, asked.hidden)
            return bring_on(writer, seat, "add-foes", [handful], key, join=asked.join)
    params = asked.model_dump(exclude={"foe"}, exclude_unset=True)
    return actions.act(table_id, seat_id, Request(action="add-foes", params=params), key=key)


def bring_on(
    writer: Writer,
    seat: Seat,
    action: str,
    handfuls: Sequence[Handful],
    key: str,
    *,
    headline: str = "",
    join: bool = True,
    start_fight: bool = False,
) -> list[Event]:
    """Seat the foes with their notes, as one entry of the log, which one undo takes back."""
    notes: list[Note] = []

    def arrive(play: AnyPlay) -> None:
        if headline:
            play.say("encounter", headline, to=GM_ONLY)
        newcomers = []
        for file, number, hidden in handfuls:
            foe = file.character
            added = add_handful(play, foe.name, foe.data, number, hidden=hidden, minor=foe.minor)
            newcomers += added
            if file.notes:
                notes.extend(Note(character_id=one.id, text=file.notes, version=1) for one in added)
        if join and play.game.fight:
            turns.draw_order(play, newcomers)
            turns.settle(play)

    before = writer.table.snapshot
    outcome = change(before, seat, arrive, Dice())
    if start_fight and before.ruleset.fights and not before.game.fight:
        # As an action of its own, so that players who roll real dice are asked for initiative.
        begun = perform(outcome.snapshot, seat, Request(action="start-fight"), Dice())
        changes = differences(before.image, begun.snapshot.image)
        outcome = Outcome(begun.snapshot, outcome.events + begun.events, changes, True, begun.play)
    entry = writer.record(seat, action, outcome, key)
    if notes:
        Note.objects.bulk_create(notes)
        writer.reload()
    return log.events_for(seat, entry)
