"""The adventure that a game brings with it, and heroes to play it with."""

from functools import cache
from pathlib import Path

from django.utils.translation import gettext as _

from rulesets.engine import Event, Refusal, Request, Ruleset, Unknown
from sheets.adventures import texts
from sheets.adventures.files import Imported
from sheets.adventures.files.imported import MapFile
from sheets.adventures.models import TableAdventure
from sheets.adventures.running import places
from sheets.adventures.services import storing
from sheets.cartography.readers.writing import ENTRANCE
from sheets.core import actions, state
from sheets.core.access import Sitting
from sheets.dungeons.generator import NEW_HEROES
from sheets.prep.services import prepared


def offered_by(ruleset: Ruleset) -> Imported | None:
    return _read(ruleset.ready_to_play) if ruleset.ready_to_play else None


@cache
def _read(folder: Path) -> Imported | None:
    if not (file := folder / "adventure.md").exists():
        return None
    text = file.read_text(encoding="utf-8")
    maps = [MapFile(one.name, one.read_bytes()) for one in sorted(folder.glob("level-*"))]
    return Imported(text, maps=maps, title=text.partition("\n")[0].lstrip("# "))


def add(sitting: Sitting) -> TableAdventure:
    """A table that has it already, unchanged, does not get it twice."""
    table = sitting.table
    prepared.check_gm(table, sitting.seat)
    if (imported := offered_by(table.ruleset)) is None:
        raise Unknown(_("%(game)s has no adventure of its own.") % {"game": table.ruleset.name})
    for same in TableAdventure.objects.filter(table_id=table.id, name=imported.title):
        if same.text.strip() == imported.text.strip():
            return same
    return storing.add(table.id, sitting.seat.id, imported)


def open_in_it(table_id: str, seat_id: str) -> None:
    """For a demo: the game's adventure, if it has one, with the party in its first place."""
    table = state.load(table_id)
    if offered_by(table.ruleset):
        add(Sitting(table, table.seat(seat_id)))
        _enter_the_first_place(table_id, seat_id)


def has_party(table: state.TableState) -> bool:
    return any(not one.npc for one in table.snapshot.game.characters.values())


def set_out(table_id: str, seat_id: str) -> list[Event]:
    """Four random heroes, who stand in the first place of the adventure."""
    table = state.load(table_id)
    prepared.check_gm(table, table.seat(seat_id))
    if has_party(table):
        raise Refusal(_("This table has its heroes already."))
    events = []
    for number in range(NEW_HEROES):
        # A second tap that overtakes this one repeats these keys, and so makes no more heroes.
        key = f"set-out-{table.revision}-{number}"
        events += actions.act(table_id, seat_id, Request(action="random-character"), key=key)
    return [*events, *_enter_the_first_place(table_id, seat_id)]


def _enter_the_first_place(table_id: str, seat_id: str) -> list[Event]:
    table = state.load(table_id)
    listed = texts.in_play(table)
    text = texts.lookup(table, listed.id) if listed else None
    if text is None or not text.read.places or table.snapshot.game.exploration.here:
        return []
    # A map's file numbers its rooms in its own way, so its way in is seldom the first.
    first = max(text.read.places, key=lambda one: one.name == ENTRANCE)
    return places.enter(table_id, seat_id, places.Entering(id=text.id, place=first.key))
