"""Universal VTT: a picture, whose walls and doors enclose regions that become its places."""

import re
from base64 import b64decode
from typing import Annotated, Any

import shapely
from django.utils.translation import gettext as _
from pydantic import Field
from shapely import LineString, Polygon
from shapely.affinity import scale

from rulesets.engine.refusals import Malformed, TooLarge
from sheets.base import uploads
from sheets.cartography.level import MAX_CORNERS, Coordinate, Level
from sheets.cartography.plan import areas_from, polygons_in
from sheets.cartography.readers import writing
from sheets.cartography.readers.writing import Foreign, Read

MAX_REGIONS = 300
_GAP = 0.07  # of a square: half the widest crack between walls that is taken as shut
_SMALLEST = 0.7  # square


class Spot(Foreign):
    x: Coordinate
    y: Coordinate


class Resolution(Foreign):
    map_origin: Spot = Spot(x=0, y=0)
    pixels_per_grid: float = Field(ge=1, le=10_000)


class Portal(Foreign):
    bounds: list[Spot] = Field(max_length=100)


class Export(Foreign):
    resolution: Resolution
    line_of_sight: list[Annotated[list[Spot], Field(max_length=MAX_CORNERS)]] | None = Field(
        None, max_length=MAX_CORNERS
    )
    portals: list[Portal] | None = Field(None, max_length=5_000)
    image: str


def recognises(data: Any) -> bool:
    return isinstance(data, dict) and "resolution" in data and bool({"image", "portals"} & {*data})


def read(data: Any, prefix: str = "") -> Read:
    export = Export.model_validate(data)
    picture = _picture(export.image)
    width, height = uploads.size_of(picture)
    origin, grid = export.resolution.map_origin, export.resolution.pixels_per_grid
    frame = shapely.box(0, 0, width / grid, height / grid)

    def within(lines: list[list[Spot]]) -> list[LineString]:
        moved = ([(one.x - origin.x, one.y - origin.y) for one in line] for line in lines)
        return [one for at in moved if len(at) > 1 and (one := LineString(at)).intersects(frame)]

    if sum(map(len, export.line_of_sight or ())) > MAX_CORNERS:
        reason = _("A map can have %(limit)s corners at most.")
        raise TooLarge(reason % {"limit": f"{MAX_CORNERS:,}"}, field="file")
    doors = within([portal.bounds for portal in export.portals or ()])
    found = _regions(frame, within(export.line_of_sight or []), doors)
    regions = {f"{prefix}{number}": one for number, one in enumerate(found, 1)}
    areas = [
        area
        for key, region in regions.items()
        for area in areas_from(scale(region, grid, grid, origin=(0, 0)), key)
    ]
    keys, tree = list(regions), shapely.STRtree(found)
    joined = [[keys[n] for n in sorted(tree.query(d.centroid, "dwithin", 0.25))] for d in doors]
    places = []
    for key in keys:
        others = dict.fromkeys(to for both in joined if key in both for to in both if to != key)
        ways = "; ".join(f"door to {other}" for other in others)
        places.append(writing.place(key, writing.UNNAMED, [f"Exits: {ways}." if ways else ""]))
    return Read(Level(areas=areas, pixels=(width, height)), "", "\n\n".join(places), picture)


def _picture(image: str) -> bytes:
    if not image or re.search(r"\.\w{3,4}$", image[-6:]):
        reason = _("This file names its picture and does not hold it. Add the picture by itself.")
        raise Malformed(reason, field="file")
    try:
        return b64decode("".join(image.rpartition(",")[2].split()), validate=True)
    except ValueError:
        raise Malformed(_("The picture is damaged or cut short."), field="file") from None


def _regions(frame: Polygon, walls: list[LineString], doors: list[LineString]) -> list[Polygon]:
    """From the top left. One that runs off the picture and has no door is rock, or the outdoors."""
    if not walls:
        return []
    thick = shapely.buffer([*walls, *doors], _GAP, cap_style="square", join_style="mitre")
    all_doors = shapely.union_all(doors)
    regions = [
        grown
        for one in polygons_in(frame.difference(shapely.union_all(thick)))
        if one.area > _SMALLEST
        and (not one.intersects(frame.boundary) or one.dwithin(all_doors, 2 * _GAP))
        for grown in polygons_in(
            one.buffer(_GAP, join_style="mitre", mitre_limit=2).intersection(frame).simplify(0.02)
        )
    ]
    largest = sorted(regions, key=lambda one: -one.area)[:MAX_REGIONS]
    return sorted(largest, key=lambda one: (round(one.bounds[1]), one.bounds[0]))
