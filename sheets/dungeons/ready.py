"""The adventure that a game brings with it."""

from functools import cache
from pathlib import Path

from django.utils.translation import gettext as _

from rulesets.engine import Ruleset, Unknown
from sheets.adventures.files import Imported
from sheets.adventures.files.imported import MapFile
from sheets.adventures.models import TableAdventure
from sheets.adventures.services import storing
from sheets.core import state
from sheets.core.access import Sitting
from sheets.dungeons import heroes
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
        heroes.enter_the_first_place(table_id, seat_id)
