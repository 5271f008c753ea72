"""A map's file as an adventure: its places are the text, and it is the one level."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from django.utils.translation import gettext as _

from sheets.adventures.files.imported import Imported, MapFile
from sheets.base import uploads
from sheets.cartography import charts
from sheets.cartography.readers import donjon, universal, watabou, writing
from sheets.cartography.readers.checking import refusing

_READERS: list[tuple[Callable[[Any], bool], Callable[[Any, str], writing.Read]]] = [
    (watabou.recognises, watabou.read),
    (donjon.recognises, donjon.read),
    (universal.recognises, universal.read),
]
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a")


def is_map(data: Any) -> bool:
    return any(recognises(data) for recognises, _read in _READERS)


def read_map(data: Any, prefix: str = "") -> Imported:
    """Each key begins with `prefix`."""
    reader = next(read for recognises, read in _READERS if recognises(data))
    with refusing(_("This map")):
        level, title, text, picture = reader(data, prefix)
    title = writing.plain(title[:200])
    files = tuple(MapFile(*one) for one in charts.packed([charts.Chart(level, picture)]))
    text = text or _no_places()
    return Imported(f"# {title}\n\n{text}\n" if title else f"{text}\n", maps=files)


def is_picture(path: PurePath, content: bytes) -> bool:
    boxed = content[8:12] in (b"WEBP", b"heic", b"heix", b"mif1") and not content[:8].isalpha()
    return boxed or content.startswith(_SIGNATURES) or path.suffix.lower() in charts.PICTURES


def read_picture(content: bytes, title: str) -> Imported:
    charts.check_size(content)
    uploads.size_of(content)  # so that what is no picture is refused at once
    return Imported(f"{_no_places()}\n", maps=(MapFile("level-01.webp", content),), title=title)


def _no_places() -> str:
    advice = _("Outline each place on the map, and write what the party finds there.")
    return f"{advice}\n\n{writing.place('1', writing.ENTRANCE, [])}"
