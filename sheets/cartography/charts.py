"""A level with its picture, and the files that they travel as."""

import json
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from django.utils.translation import gettext as _
from pydantic_core import to_json

from rulesets.engine.refusals import Malformed, TooLarge
from sheets.base import uploads
from sheets.base.encoded_pictures import is_as_we_store_it
from sheets.cartography.ink.drawing import draw
from sheets.cartography.level import MAX_LEVELS, Area, Level
from sheets.cartography.plan import Plan
from sheets.cartography.readers.checking import refusing
from sheets.cartography.sight import whole

MAX_FILE_BYTES = 30_000_000
MAX_PICTURE_BYTES = 60_000_000  # of all an adventure's maps, as stored
MAX_PIXELS = 65_000_000
PICTURE_SIDE = 6144
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".heic", ".heif")


class Chart(NamedTuple):
    level: Level
    picture: bytes | None = None


def check_size(content: bytes) -> None:
    if len(content) > MAX_FILE_BYTES:
        reason = _("A map’s file can be %(megabytes)s MB at most.")
        raise TooLarge(reason % {"megabytes": MAX_FILE_BYTES // 10**6}, field="file")


def check_count(levels: int, picture_bytes: int) -> None:
    if levels > MAX_LEVELS:
        reason = _("An adventure can have %(limit)s maps at most.")
        raise TooLarge(reason % {"limit": MAX_LEVELS}, field="file")
    if picture_bytes > MAX_PICTURE_BYTES:
        reason = _("One adventure’s maps can hold %(megabytes)s MB of pictures.")
        raise TooLarge(reason % {"megabytes": MAX_PICTURE_BYTES // 10**6}, field="file")


def as_document(level: Level) -> dict[str, object]:
    return {"format": level.format} | level.model_dump(mode="json", exclude_defaults=True)


def packed(charts: Sequence[Chart]) -> list[tuple[str, bytes]]:
    """Names and contents. A picture has the name of its level's file."""
    files = []
    for number, (level, picture) in enumerate(charts, 1):
        files.append((f"level-{number:02}.json", to_json(as_document(level))))
        if picture:
            files.append((f"level-{number:02}.webp", picture))
    return files


def unpacked(files: Iterable[tuple[str, bytes]]) -> list[Chart]:
    """Checked, and fit to store. It is slow. A picture by itself is a level with no places yet."""
    levels, pictures = {}, {}
    for name, content in files:
        path = PurePosixPath(name)
        if path.suffix.lower() in PICTURES:
            pictures[path.with_suffix("")] = content
        elif path.suffix.lower() == ".json":
            with refusing(name):
                levels[path.with_suffix("")] = Level.model_validate(json.loads(content))
    names = sorted(levels.keys() | pictures.keys())
    check_count(len(names), 0)
    charts = [checked(levels.get(name), pictures.get(name)) for name in names]
    check_count(len(names), sum(len(one.picture or b"") for one in charts))
    return charts


def checked(level: Level | None, picture: bytes | None) -> Chart:
    if picture:
        check_size(picture)
        if not is_as_we_store_it(picture, PICTURE_SIDE):
            picture = uploads.re_encoded(picture, PICTURE_SIDE, MAX_PIXELS)
            check_size(picture)
        size = uploads.size_of(picture)
        return Chart(_stretched(level, size) if level else Level(pixels=size), picture)
    if level is None or level.pixels:
        raise Malformed(_("This map’s picture is missing."), field="file")
    if not (plan := Plan(level)).spaces:
        raise Malformed(_("The map has no rooms."), field="file")
    with refusing(level.name or _("This map")):
        draw(whole(plan))  # so that it cannot fail in play
    return Chart(level)


def _stretched(level: Level, size: tuple[int, int]) -> Level:
    """To its picture as that is stored."""
    width, height = level.pixels or size

    def moved(ring: list[tuple[float, float]]) -> list[tuple[float, float]]:
        within = ((min(max(x, 0), width), min(max(y, 0), height)) for x, y in ring)
        return [(round(x * size[0] / width, 1), round(y * size[1] / height, 1)) for x, y in within]

    areas = [
        Area(key=one.key, outline=moved(one.outline), holes=[moved(hole) for hole in one.holes])
        for one in level.areas
    ]
    return Level(name=level.name, areas=areas, pixels=size)
