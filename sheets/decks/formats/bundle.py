"""A zip of one deck file and the pictures that its cards name."""

import io
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PureWindowsPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from rulesets.engine.cards import Deck, Picture
from sheets.decks.formats import fields, pictures
from sheets.decks.formats.limits import MAX_PICTURED_FILE_BYTES, DeckError, DeckTooLarge

_DECK_FILES = (".xlsx", ".csv", ".tsv", ".json")
_MOST_UNPACKED = 2 * MAX_PICTURED_FILE_BYTES


def _path(name: str) -> PureWindowsPath:
    """It takes either slash, and ignores letter case."""
    return PureWindowsPath(unicodedata.normalize("NFC", name))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise DeckError(_("The zip is damaged or has a password. Save it again.")) from None


class Bundle:
    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._unpacked = archive, 0
        self._files = {
            path: info
            for info in archive.infolist()
            if not info.is_dir() and not (path := _path(info.filename)).name.startswith((".", "~$"))
        }

    @classmethod
    def of(cls, content: bytes) -> "Bundle | None":
        """None for anything else. A workbook is a zip too, but holds no deck file."""
        if not content.startswith(b"PK\x03\x04"):
            return None
        try:
            with _refusing():
                bundle = cls(ZipFile(io.BytesIO(content)))
        except DeckError:
            return None
        is_workbook = _path("[Content_Types].xml") in bundle._files
        return bundle if bundle._deck_files() and not is_workbook else None

    def _deck_files(self) -> list[PureWindowsPath]:
        return [path for path in self._files if path.suffix.lower() in _DECK_FILES]

    def deck_file(self) -> bytes:
        first, *others = self._deck_files()
        if others:
            reason = _("The zip holds both %(one)s and %(other)s. Leave one deck file in it.")
            names = {"one": fields.quoted(first.name), "other": fields.quoted(others[0].name)}
            raise DeckError(reason % names)
        return self._read(self._files[first])

    def with_pictures(self, deck: Deck) -> Deck:
        """A card may leave out its picture's folder, or its ending too."""
        by_name: dict[str, list[PureWindowsPath]] = {}
        for path in self._files.keys() - self._deck_files():
            for spelling in {path.name.casefold(), path.stem.casefold()}:
                by_name.setdefault(spelling, []).append(path)
        found = dict(deck.pictures)
        for name in pictures.names_in(deck):
            paths = by_name.get(_path(name).name.casefold(), [])
            if paths[1:]:
                depth = len(_path(name).parts)
                paths = [one for one in paths if _path(name) == _path("/".join(one.parts[-depth:]))]
                if len(paths) != 1:
                    fault = _("Several files in the zip have that name. Rename one.")
                    raise DeckError(pictures.fault_in(name, fault))
            if paths and name not in found:
                found[name] = self._read(self._files[paths[0]])
        return deck.model_copy(update={"pictures": tuple(Picture(*one) for one in found.items())})

    def _read(self, info: ZipInfo) -> bytes:
        self._unpacked += info.file_size
        if self._unpacked > _MOST_UNPACKED:
            reason = _("The zip unpacks to more than the limit of %(limit)d MB.")
            raise DeckTooLarge(reason % {"limit": _MOST_UNPACKED // 10**6})
        with _refusing(), self._archive.open(info) as file:
            return file.read(info.file_size)


def write_bundle(deck: Deck, workbook: bytes) -> bytes:
    with ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("cards.xlsx", workbook)
        for name, picture in pictures.in_use(deck):
            archive.writestr(f"pictures/{name}", picture)
    return content.getvalue()
