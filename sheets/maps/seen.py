"""A map as a seat may have it. The players' is built from what is uncovered, and nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

import shapely
from django.utils.crypto import salted_hmac
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from sheets.cartography import sight
from sheets.cartography.cutting import pixels_round
from sheets.cartography.ink import svg
from sheets.cartography.ink.drawing import draw
from sheets.cartography.ink.marks import Box, lines_of
from sheets.cartography.plan import Plan, is_place, middle_of
from sheets.core.state import TableState
from sheets.maps import marks
from sheets.maps.state import Listed, maps_of, plan_of


class Piece(NamedTuple):
    box: Box
    shape: BaseGeometry  # in the whole picture, so it stays on the server


class Outline(NamedTuple):
    rings: list[list[list[float]]]
    path: str
    middle: tuple[float, float]


@dataclass(frozen=True, eq=False)
class Seen:
    plan: Plan
    origin: tuple[float, float]  # of its coordinates, in the level's. It stays on the server.
    box: Box
    spaces: Sequence[str]
    ink: str = ""
    pieces: Mapping[str, Piece] = field(default_factory=dict)  # by their addresses
    ground: BaseGeometry | None = None  # where the players can be shown a spot

    @cached_property
    def outlines(self) -> dict[str, Outline]:
        return {space: _outline(self.plan, space, self.origin) for space in self.spaces}

    @property
    def places(self) -> dict[str, Outline]:
        return {key: outline for key, outline in self.outlines.items() if is_place(key)}

    def spot(self, x: float, y: float) -> tuple[float, float] | None:
        """A spot of the level in these coordinates, if it is in sight."""
        at = round(x - self.origin[0], 2), round(y - self.origin[1], 2)
        near = 0 if self.plan.level.pixels else 1
        return at if self.ground is None or self.ground.dwithin(shapely.Point(at), near) else None


def path_of(shape: BaseGeometry) -> str:
    rings = (line.round(2).ravel().tolist() for line in lines_of(shape))
    return "".join(f"M{' '.join(f'{one + 0:g}' for one in ring)}z" for ring in rings)


@lru_cache(maxsize=4000)
def _outline(plan: Plan, space: str, origin: tuple[float, float]) -> Outline:
    shape = sight.measured_from(origin, plan.spaces[space])
    rings = [line.round(2).tolist() for line in lines_of(shape)]
    return Outline(rings, path_of(shape), middle_of(shape))


@lru_cache(maxsize=32)
def whole(map_id: str, version: int) -> Seen:
    plan = plan_of(map_id, version)
    if plan.level.pixels:
        return Seen(plan, (0, 0), Box(0, 0, *plan.level.pixels), list(plan.spaces))
    drawing = draw(sight.whole(plan))
    return Seen(plan, (0, 0), drawing.box, list(plan.spaces), svg.markup(drawing))


@lru_cache(maxsize=64)
def uncovered(map_id: str, version: int, words: tuple[str, ...]) -> Seen | None:
    plan = plan_of(map_id, version)
    places = [word for word in words if word in plan.spaces and is_place(word)]
    if plan.level.pixels:
        return _cut(map_id, plan, words, places)
    if (seen := sight.uncovered(plan, words)) is None:
        return None
    drawing = draw(seen)
    return Seen(plan, seen.origin, drawing.box, places, svg.markup(drawing), ground=seen.floor)


def _cut(map_id: str, plan: Plan, words: Sequence[str], places: Sequence[str]) -> Seen | None:
    if not (shapes := marks.pieces(plan, words)):
        return None
    left, top, *_size = pixels_round(shapes[0])
    pieces = {}
    for shape in shapes:
        x, y, width, height = pixels_round(shape)
        pieces[address_of(map_id, shape)] = Piece(Box(x - left, y - top, width, height), shape)
    ground = translate(shapely.GeometryCollection(shapes), -left, -top)
    margin = max(pixels_round(ground)[2:]) // 25
    places = [key for key in places if any(plan.spaces[key].intersects(one) for one in shapes)]
    return Seen(plan, (left, top), Box.around(ground, margin), places, "", pieces, ground)


def address_of(map_id: str, shape: BaseGeometry) -> str:
    """Keyed, or trying every offset would find where in the picture the piece lies."""
    return salted_hmac("map piece", map_id.encode() + shape.wkb, algorithm="sha256").hexdigest()[
        :24
    ]


def for_players(table: TableState) -> list[tuple[Listed, Seen]]:
    """The levels that they have seen something of. The one on show comes first."""
    if (progress := marks.on_show(table.snapshot.game.exploration)) is None:
        return []
    return levels_in(
        maps_of(table, progress.source),
        progress.marks.get(marks.UNCOVERED, ""),
        progress.marks[marks.ON_SHOW],
    )


def levels_in(maps: Sequence[Listed], marked: str, tag: str) -> list[tuple[Listed, Seen]]:
    return [
        (listed, seen)
        for listed in sorted(maps, key=lambda one: one.tag != tag)
        if (words := marks.words_for(marked, listed))
        and (seen := uncovered(listed.id, listed.version, words))
    ]
