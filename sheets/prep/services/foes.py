"""Bringing prepared foes to the table."""

from collections.abc import Sequence

from pydantic import Field

from rulesets.engine import Dice, Event, Request, Seat
from rulesets.engine.fields import Text
from rulesets.engine.files import CharacterFile
from rulesets.engine.game import AnyCharacter
from rulesets.engine.perform import Outcome, change
from rulesets.engine.play import AnyPlay
from rulesets.engine.rpg.foe_kinds import Handful as Handful
from rulesets.engine.rpg.foe_line import Mention, read_line
from rulesets.engine.rpg.foes import AddFoes, add_handful, handfuls_for, join_running_fight
from sheets.characters.models import Portrait
from sheets.core import actions, log, picture_quota, state
from sheets.core.models import Note
from sheets.core.writing import Writer, locked
from sheets.prep.services import foe_portraits, library, prepared


class AnyFoes(AddFoes):
    name: Text = Field(
        "", title="Who", description='A line of foes, such as "4 goblins and 1d6 hidden wolves".'
    )
    foe: str | None = Field(None, description="The id of a library foe, in place of a name.")


def add(table_id: str, seat_id: str, asked: AnyFoes, *, key: str = "") -> list[Event]:
    """The action `add-foes`, which here knows the GM's library too."""
    # The line is read before the table is locked, since the first odd plural takes a moment.
    table = state.load(table_id)
    seat = table.seat(seat_id)
    kinds, own_foes = library.all_kinds(table, seat), library.at_table(table, seat)
    if asked.foe:
        name = library.find(own_foes, asked.foe).name
        mentions = [Mention(name, known=True, typed=name)]
    else:
        mentions = read_line(asked.name, kinds, "name")
    handfuls = handfuls_for(table.ruleset, asked, mentions, kinds)
    if not own_foes.filter(name__in=[one.name for one in mentions if one.known]).exists():
        params = asked.model_dump(exclude={"foe"}, exclude_unset=True)
        return actions.act(table_id, seat_id, Request(action="add-foes", params=params), key=key)
    with locked(table_id) as writer:
        seat = writer.table.seat(seat_id)
        prepared.check_gm(writer.table, seat)
        if earlier := writer.earlier(seat, "add-foes", key):
            return log.events_for(seat, earlier)
        arrival = Arrival(handfuls)

        def arrive(play: AnyPlay) -> None:
            newcomers = arrival.bring_on(play)
            if asked.join:
                join_running_fight(play, newcomers)

        outcome = change(writer.table.snapshot, seat, arrive, Dice())
        return arrival.record(writer, seat, "add-foes", outcome, key)


class Arrival:
    """Foes that come on with their notes and portraits, as one entry of the log."""

    def __init__(self, handfuls: Sequence[Handful], encounter_id: str | None = None) -> None:
        self._handfuls = handfuls
        self._encounter_id = encounter_id
        self._files: dict[str, CharacterFile] = {}  # what each newcomer is a copy of

    def bring_on(self, play: AnyPlay) -> list[AnyCharacter]:
        for handful in self._handfuls:
            added = add_handful(play, handful, self._encounter_id)
            self._files |= {one.id: handful.file for one in added}
        return [play.game.characters[key] for key in self._files]

    def record(
        self, writer: Writer, seat: Seat, action: str, outcome: Outcome, key: str
    ) -> list[Event]:
        entry = writer.record(seat, action, outcome, key)
        notes = [
            Note(character_id=foe_id, text=file.notes, version=1)
            for foe_id, file in self._files.items()
            if file.notes
        ]
        portraits = [
            Portrait(character_id=foe_id, image=image)
            for foe_id, file in self._files.items()
            if (image := foe_portraits.image(file))
        ]
        Note.objects.bulk_create(notes)
        if Portrait.objects.bulk_create(portraits):
            picture_quota.check(writer.table.id)
        if notes or portraits:
            writer.reload()
        return log.events_for(seat, entry)
