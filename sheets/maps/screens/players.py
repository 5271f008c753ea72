"""What is uncovered, on the phones and the TV. All of them share it until it changes."""

from rulesets.engine import Look
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment
from sheets.maps import marks, seen
from sheets.maps.screens.common import TEMPLATE, inks, markers, party_key
from sheets.maps.state import Listed, maps_at

LOOK = "keep-map"  # a level other than the one on show: its id, "/", and that of the one on show


def on_a_phone(sitting: Sitting, look: Look) -> list[Fragment]:
    return [] if sitting.seat.is_gm else _fragments(sitting, "phone", look.get(LOOK, ""))


def on_the_tv(sitting: Sitting, look: Look) -> list[Fragment]:
    return _fragments(sitting, "tv", "")


def _fragments(sitting: Sitting, screen: str, chosen: str) -> list[Fragment]:
    table = sitting.table
    exploration = table.snapshot.game.exploration
    if not (maps := maps_at(table)) or (progress := marks.on_show(exploration)) is None:
        return []
    here = party_key(table, progress.source)
    name = exploration.here.name if here and exploration.here else ""
    marked = progress.source, progress.marks.get(marks.UNCOVERED, ""), progress.marks[marks.ON_SHOW]
    fighting = screen == "phone" and sitting.view.fight is not None
    inputs = table.id, screen, maps, marked, here, name, chosen, fighting
    return table.keeper.kept((screen, bool(chosen)), _map, *inputs)


def _map(
    table_id: str,
    screen: str,
    maps: tuple[Listed, ...],
    marked: tuple[str, str, str],
    here: str,
    name: str,
    chosen: str,
    fighting: bool,
) -> list[Fragment]:
    adventure_id, words, tag = marked
    own = [one for one in maps if one.adventure == adventure_id]
    if not (levels := seen.levels_in(own, words, tag)):
        return []
    looks = {one.id: f"{one.id}/{levels[0][0].id}" for one, _theirs in levels}
    listed, theirs = next((one for one in levels if looks[one[0].id] == chosen), levels[0])
    shown = markers(listed, theirs, here)
    context = {
        "table": table_id,
        "id": listed.id,
        "box": str(theirs.box),
        "ink": theirs.ink,
        "pieces": [(address, *piece.box) for address, piece in theirs.pieces.items()],
        "places": [one.path for one in theirs.places.values()] if screen == "phone" else [],
        "name": name if shown["party"] else "",
        "levels": [(looks[one.id], one is listed) for one in own if one.id in looks],
        "fighting": fighting,
        **shown,
    }
    drawn = Fragment("map", f"{TEMPLATE}#{screen}", context, f"map on-{screen}")
    return [inks(), drawn] if theirs.ink else [drawn]
