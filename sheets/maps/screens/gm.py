"""The whole map beside the place's text: the sheet, a veil over what is covered, and the tools."""

from functools import lru_cache
from typing import NamedTuple

import shapely
from django.utils.translation import gettext as _

from rulesets.engine import Document, Look
from sheets.adventures.screens.page import Page, open_page
from sheets.adventures.texts import Text
from sheets.cartography.plan import Plan, is_place
from sheets.cartography.readers.writing import heading
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment
from sheets.maps import marks, seen
from sheets.maps.screens.common import TEMPLATE, inks, markers, party_key
from sheets.maps.services.uncovering import spaces_for
from sheets.maps.state import Listed, maps_at, maps_of

LEVEL = "keep-map"  # a level's id, "/", and the key that was open when it was chosen
PICK = "map-pick"  # a corridor or a secret door that was tapped


class Standing(NamedTuple):
    marked: str
    on_show: str
    here: str


def fragments(sitting: Sitting, look: Look) -> list[Fragment]:
    table = sitting.table
    if not (sitting.seat.is_gm and maps_at(table)) or (page := open_page(sitting, look)) is None:
        return []
    if not (maps := maps_of(table, page.text.id)):
        return []
    own = table.snapshot.game.exploration.of(page.text.id).marks
    here = party_key(table, page.text.id)
    standing = Standing(own.get(marks.UNCOVERED, ""), own.get(marks.ON_SHOW, ""), here)
    chosen, pick = look.get(LEVEL, ""), look.get(PICK, "")
    return table.keeper.kept("gm", _fragments, table.id, page, maps, standing, chosen, pick)


def _fragments(
    table_id: str, page: Page, maps: list[Listed], standing: Standing, chosen: str, pick: str
) -> list[Fragment]:
    listed = _level(page, maps, standing.on_show, chosen)
    plan, words = listed.plan, marks.words_for(standing.marked, listed)
    whole, opened = seen.whole(listed.id, listed.version), spaces_for(listed.plan, page.key)
    picked = [pick] if pick in plan.spaces or pick in _secret_doors(plan) else []
    veil = {
        "box": str(whole.box),
        "covered": _covered(whole, words),
        "picture": bool(plan.level.pixels),
        "open": "".join(whole.outlines[one].path for one in picked or opened if one in plan.spaces),
        "found": [door for one, door in _secret_doors(plan).items() if one in words],
        **markers(listed, whole, standing.here),
    }
    tools = {
        "table": table_id,
        "adventure": page.text.id,
        "id": listed.id,
        "picture": bool(plan.level.pixels),
        "levels": [
            (f"{one.id}/{page.key}", name_of(one, n), one is listed)
            for n, one in enumerate(maps, 1)
        ],
        "switches": _switches(plan, words, picked or opened),
        "on_show": standing.on_show == listed.tag,
        "any": bool(words),
        "outlined": page.key if page.key in plan.spaces else "",
    }
    return [
        inks(),
        Fragment("map-tools", f"{TEMPLATE}#tools", tools, "map-tools"),
        _outlining(page.text, listed.id, tuple(one._replace(pointer=None) for one in maps)),
        _sheet(table_id, page.text, listed.id, listed.version),
        Fragment("map-veil", f"{TEMPLATE}#veil", veil, "map-veil"),
    ]


def name_of(listed: Listed, number: int) -> str:
    return listed.plan.level.name or _("Level %(number)s") % {"number": number}


def _level(page: Page, maps: list[Listed], on_show: str, chosen: str) -> Listed:
    """The one that was chosen, until a place on another is opened."""
    chosen_id, _slash, then_open = chosen.partition("/")

    def claim(one: Listed) -> tuple[bool, ...]:
        is_chosen, holds = one.id == chosen_id, bool(spaces_for(one.plan, page.key))
        return is_chosen and then_open == page.key, holds, is_chosen, one.tag == on_show

    return max(maps, key=claim)


def _secret_doors(plan: Plan) -> dict[str, tuple[int, int]]:
    return {key: (one.door.x, one.door.y) for key, one in plan.doorways.items() if one.door.secret}


def _covered(whole: seen.Seen, words: tuple[str, ...]) -> str:
    if size := whole.plan.level.pixels:
        uncovered = shapely.union_all(marks.pieces(whole.plan, words))
        return seen.path_of(shapely.box(0, 0, *size).difference(uncovered))
    known = set(words)
    return "".join(one.path for space, one in whole.outlines.items() if space not in known)


def _switches(plan: Plan, words: tuple[str, ...], spaces: list[str]) -> list[Document]:
    """What can be uncovered or covered at a tap: the open place, and its secret doors."""
    switches = []
    for space in spaces:
        kind = "door" if space in plan.doorways else "place" if is_place(space) else "part"
        switches.append({"what": space, "kind": kind, "uncovered": space in words})
        switches += [
            {"what": one.id, "kind": "door", "uncovered": one.id in words}
            | {"side": heading(one, space)}
            for _other, one in plan.ways_from(space)
            if one and one.door.secret
        ]
    return switches


@lru_cache(maxsize=32)
def _sheet(table_id: str, text: Text, map_id: str, version: int) -> Fragment:
    whole = seen.whole(map_id, version)
    places = {space: one for one in text.read.places for space in spaces_for(whole.plan, one.key)}
    context = {
        "table": table_id,
        "adventure": text.id,
        "id": map_id,
        "box": str(whole.box),
        "ink": whole.ink,
        "pixels": whole.plan.level.pixels,
        "spaces": [
            {"id": space, "path": outline.path, "middle": outline.middle}
            | ({"key": one.key, "name": one.heading} if (one := places.get(space)) else {})
            for space, outline in whole.outlines.items()
        ],
        "doors": list(_secret_doors(whole.plan).items()),
    }
    return Fragment("map-sheet", f"{TEMPLATE}#sheet", context, "map-sheet")


@lru_cache(maxsize=32)
def _outlining(text: Text, map_id: str, maps: tuple[Listed, ...]) -> Fragment:
    places = [
        (place.key, place.heading, any(spaces_for(one.plan, place.key) for one in maps))
        for place in text.read.places
    ]
    listed = next(one for one in maps if one.id == map_id)
    context = {
        "places": places,
        "next": next((key for key, _heading, done in places if not done), ""),
        "stamp": f"{map_id}-{listed.version}",
        "picture": bool(listed.plan.level.pixels),
        "regions": not all(map(is_place, listed.plan.spaces)),
    }
    return Fragment("map-outlining", f"{TEMPLATE}#outlining", context, "map-options")
