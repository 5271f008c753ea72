"""A map as the API gives it."""

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from rulesets.engine import Document, Unknown
from sheets.adventures import texts
from sheets.cartography.ink import svg
from sheets.cartography.plan import is_place
from sheets.core.access import Sitting
from sheets.maps import marks, seen, state
from sheets.maps.screens.common import markers, party_key
from sheets.maps.state import Listed


class MapPlace(BaseModel):
    key: str = Field(description="A place's key, or a corridor's or a secret door's id.")
    outline: list[list[list[float]]] = Field(description="Rings of corners.")
    uncovered: bool = True


class MapPicture(BaseModel):
    url: str
    box: list[float]


class SeenMap(BaseModel):
    """The players' coordinates begin at the first thing uncovered, and differ from the GM's."""

    id: str
    levels: list[str] = Field(description="The ids of the maps that the caller may ask for.")
    box: list[float] = Field(description="x, y, width and height, in squares or in pixels.")
    places: list[MapPlace]
    svg: str | None = Field(description="The drawing, if it is not a picture.")
    pictures: list[MapPicture] = Field(description="The whole, or the players' pieces of it.")
    party: tuple[float, float] | None
    pointer: Document | None = Field(description="The last `x` and `y`, by `who`, and `at` when.")
    adventure: str | None = Field(None, description="The GM's.")
    name: str | None = Field(None, description="The GM's.")
    corridors: list[MapPlace] = Field([], description="The GM's. On a picture, offered regions.")
    secret_doors: list[MapPlace] = Field([], description="The GM's.")


def read_map(sitting: Sitting, map_id: str = "") -> SeenMap:
    """Without an id, the map on show, or for the GM failing that the first of the adventure."""
    table, theirs = sitting.table, seen.for_players(sitting.table)
    if sitting.seat.is_gm:
        playing = texts.in_play(table)
        candidates = [one for one, _seen in theirs] + state.maps_of(
            table, playing.id if playing else ""
        )
        if map_id or candidates:
            return _whole(sitting, state.find(sitting, map_id) if map_id else candidates[0])
    for listed, one in theirs:
        if map_id in ("", listed.id):
            return _shaped(sitting, listed, one, [level.id for level, _seen in theirs])
    raise Unknown(_("There is no map to show."))


def _shaped(sitting: Sitting, listed: Listed, one: seen.Seen, levels: list[str]) -> SeenMap:
    at = f"/api/v1/tables/{sitting.table.id}/maps/{listed.id}"
    pictures = [(f"{at}/pieces/{address}", piece.box) for address, piece in one.pieces.items()]
    if sitting.seat.is_gm and not one.ink:
        pictures = [(f"{at}/picture", one.box)]
    return SeenMap(
        id=listed.id,
        levels=levels,
        box=list(one.box),
        places=[MapPlace(key=key, outline=place.rings) for key, place in one.places.items()],
        svg=svg.standing_alone(one.ink, one.box) if one.ink else None,
        pictures=[MapPicture(url=url, box=list(box)) for url, box in pictures],
        **markers(listed, one, party_key(sitting.table, listed.adventure)),
    )


def _whole(sitting: Sitting, listed: Listed) -> SeenMap:
    table, whole = sitting.table, seen.whole(listed.id, listed.version)
    words = marks.known(table.snapshot.game.exploration.of(listed.adventure), listed)
    shaped = _shaped(
        sitting, listed, whole, [one.id for one in state.maps_of(table, listed.adventure)]
    )
    shaped.adventure, shaped.name = listed.adventure, whole.plan.level.name
    shaped.corridors = [
        MapPlace(key=key, outline=one.rings)
        for key, one in whole.outlines.items()
        if not is_place(key)
    ]
    shaped.secret_doors = [
        MapPlace(key=key, outline=[[list(corner) for corner in one.square.exterior.coords]])
        for key, one in whole.plan.doorways.items()
        if one.door.secret
    ]
    for part in (*shaped.places, *shaped.corridors, *shaped.secret_doors):
        part.uncovered = part.key in words
    return shaped
