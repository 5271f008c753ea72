"""A level with its picture, and the files that they travel as."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import to_json

from sheets.cartography.level import Level


class Chart(NamedTuple):
    level: Level
    picture: bytes | None = None


def packed(charts: Sequence[Chart]) -> list[tuple[str, bytes]]:
    """Names and contents. A picture has the name of its level's file."""
    files = []
    for number, (level, picture) in enumerate(charts, 1):
        document = level.model_dump(mode="json", exclude_defaults=True) | {"format": level.format}
        files.append((f"level-{number:02}.json", to_json(document)))
        if picture:
            files.append((f"level-{number:02}.webp", picture))
    return files
