"""Telling a map where a place is."""

from itertools import count
from typing import Any

import shapely
from django.utils.translation import gettext as _
from pydantic import Field

from rulesets.engine import GM_ONLY, Malformed, Refusal, Unknown
from rulesets.engine.play import AnyPlay
from sheets.adventures import texts
from sheets.adventures.models import TableAdventure
from sheets.cartography.level import Area, Level, Point
from sheets.cartography.plan import areas_from, id_of, shape_of
from sheets.cartography.readers.checking import refusing
from sheets.cartography.readers.writing import UNNAMED, plain
from sheets.core import log
from sheets.core import state as tables
from sheets.core.access import Sitting
from sheets.core.models import Entry
from sheets.core.writing import Writer
from sheets.maps import state
from sheets.maps.services import levels, pictures
from sheets.maps.services.uncovering import OnAMap
from sheets.prep.services import prepared

SMALLEST = 16  # square pixels
ACTION = "outline-place"


class Outlining(OnAMap):
    """With neither `points` nor `region`, the place loses its outline."""

    place: str = Field("", description="Its key. Without one, a new place joins the text.")
    name: str = Field("", max_length=80, title="Name", description="For a new place.")
    points: list[Point] = Field([], max_length=500, description="Its corners, or two of a box.")
    region: str = Field("", description="The id of an area that the map has already.")


def outline(table_id: str, seat_id: str, asked: Outlining, *, key: str = "") -> str:
    """The place's key."""
    with levels.editing(table_id, seat_id, asked.id) as (writer, sitting, level):
        text = texts.find_adventure(sitting, state.find(sitting, asked.id).adventure)
        place = asked.place or _next_key(text, level)
        if asked.place and not (text.read.place(place) or place in level.place_keys):
            raise Unknown(_("There is no such place in %(name)s.") % {"name": text.name})
        with refusing(_("This outline")):
            areas = _outlined(level, place, asked)
            same = [one for one in level.areas if one.outline == areas[-1].outline] if areas else []
            if not asked.place and asked.points and same and same[0].key:
                return same[0].key  # it was sent twice
            before, level.areas = level.areas, areas
            Level.model_validate(dict(level))
        _log(writer, sitting, asked.id, place, before, areas)
        if not asked.place:
            _write_in(sitting, text, place, asked.name)
    pictures.cut_ahead(Sitting(tables.load(table_id), sitting.seat), asked.id, place)
    return place


def _log(
    writer: Writer, sitting: Sitting, map_id: str, place: str, before: list[Area], after: list[Area]
) -> None:
    """The entry holds what changed, since the level is not among the documents that undo keeps."""
    gone = [one.model_dump(mode="json") for one in before if one not in after]
    come = [one.model_dump(mode="json") for one in after if one not in before]

    def rule(play: AnyPlay) -> None:
        data = {"map": map_id, "gone": gone, "come": come}
        play.say("map", f"The outline of {place} is changed.", tone="quiet", to=GM_ONLY, data=data)

    if gone or come:
        writer.run(sitting.seat, ACTION, rule)


def turn_round(sender: Entry, writer: Writer, **_signal: object) -> None:
    if sender.action != ACTION:
        return
    data: Any = log.load_events(sender.events)[0].data
    gone, come = ([Area.model_validate(one) for one in data[side]] for side in ("gone", "come"))
    old, new = (gone, come) if sender.undone else (come, gone)
    for listed in (one for one in state.maps_at(writer.table) if one.id == data["map"]):
        areas = [*(one for one in listed.plan.level.areas if one not in old), *new]
        levels.save(writer, listed, listed.plan.level.model_copy(update={"areas": areas}))


def _outlined(level: Level, place: str, asked: Outlining) -> list[Area]:
    def keyed(area: Area, key: str) -> Area:
        return Area(key=key, outline=area.outline, holes=area.holes)

    if asked.region and asked.region not in map(id_of, level.areas):
        raise Unknown(_("There is no such place on this map."))
    if not (asked.place or asked.region or asked.points):
        raise Malformed(_("Drag a box round the place, or tap its corners."))
    taken = [keyed(area, place) for area in level.areas if id_of(area) == asked.region]
    others = [area for area in level.areas if id_of(area) not in (place, asked.region)]
    if level.pixels:
        return [*others, *(taken or _drawn(level.pixels, place, asked.points))]
    if asked.points and not taken:
        raise Refusal(_("This map has its own rooms. Tap the one that is the place."))
    freed = [keyed(one, "") for one in level.areas if one.key == place != asked.region]
    return [*others, *freed, *taken]


def _drawn(size: tuple[int, int], place: str, points: list[Point]) -> list[Area]:
    if not points:
        return []
    corners = [(round(x), round(y)) for x, y in points]
    if len(corners) > 2:
        shape = shape_of(Area(outline=list(corners)))
    else:
        shape = shapely.MultiPoint(corners).envelope
    if (shape := shape.intersection(shapely.box(0, 0, *size))).area < SMALLEST:
        raise Malformed(_("That outline holds none of the picture. Draw it round the place."))
    return areas_from(shape, place)


def _next_key(text: texts.Text, level: Level) -> str:
    taken = {*text.read.sections, *level.place_keys}
    highest = max((int(key) for key in taken if key.isdecimal() and len(key) < 4), default=0)
    return next(str(number) for number in count(highest + 1) if str(number) not in taken)


def _write_in(sitting: Sitting, text: texts.Text, place: str, name: str) -> None:
    where = TableAdventure, sitting.table.id, sitting.seat.id, text.id
    with prepared.editing(*where) as (_writer, adventure):
        longer = f"{adventure.text}\n\n## {place}. {plain(name) or UNNAMED}\n"
        read = texts.read(longer, texts.names_at(sitting.table))
        if not read.place(place):
            raise Refusal(_("Write this place into the text first, and then outline it."))
        prepared.write(adventure, adventure.name, read.text)
