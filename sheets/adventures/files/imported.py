"""What a file holds, whatever its kind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar
from urllib.parse import unquote

T = TypeVar("T")

MAX_FILE_BYTES = 100_000_000  # a zip, packed or unpacked
MAX_JSON_BYTES = 30_000_000
MAX_PICTURES = 100


class MapFile(NamedTuple):
    """A zip keeps it under `maps/`."""

    name: str
    content: bytes


@dataclass(frozen=True)
class Imported:
    text: str
    # By their addresses in the text. They are as they came: nothing has decoded them yet.
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    maps: Sequence[MapFile] = ()
    warnings: Sequence[str] = ()
    title: str = ""  # for a text that has none
    # If the file is only random tables: each one's name, and its rows as a random table's text.
    tables: Sequence[tuple[str, str]] = ()


def picture_for(address: str, pictures: Mapping[str, T]) -> T | None:
    """By its path, or else by its file's name, as note-taking apps find one."""
    path = unquote(address).replace("\\", "/").removeprefix("./")
    for name in (address, path, path.lstrip("/")):
        if name in pictures:
            return pictures[name]
    wanted = _file_name(path)
    alike = [picture for name, picture in pictures.items() if _file_name(name) == wanted]
    return alike[0] if len(alike) == 1 and "://" not in address else None


def _file_name(path: str) -> str:
    return path.rpartition("/")[2].casefold()
