"""Opening a backup, or saying in a sentence why it cannot be used. Nothing here queries."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from gmtools import schema
from gmtools.backups.manifest import (
    FORMAT,
    MANIFEST,
    MAX_MANIFEST_BYTES,
    MAX_ROW_BYTES,
    VERSION,
    Manifest,
    member_for,
)
from rulesets.engine import Malformed, validated
from rulesets.engine.documents import NewerData, check_version, parse_json
from rulesets.engine.refusals import TooLarge, reading_a_file

_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


class Damaged(Malformed):
    def __init__(self, how: object) -> None:
        super().__init__(f"The backup is damaged: {str(how).rstrip('.')}.")


class Backup:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        # Someone who unpacks a backup and zips the folder again adds a level.
        found = [name for name in archive.namelist() if name.split("/")[-1] == MANIFEST]
        if not found:
            raise Malformed(f"This zip file is not a backup: it has no {MANIFEST}.")
        self._folder = min(found, key=len).removesuffix(MANIFEST)
        self.manifest = self._manifest()

    @property
    def unpacked_size(self) -> int:
        return sum(member.file_size for member in self._archive.infolist())

    def verify(self) -> None:
        """Read it all, so that a checksum or a count fails before the database is touched."""
        if unknown := schema.first_unknown(self.manifest.migrations):
            raise NewerData(
                f"This was saved by a newer gmtools (it has the migration {unknown:.80}). "
                "Update gmtools to restore it."
            )
        for label, rows in self.manifest.rows.items():
            found = sum(1 for _ in self._lines(member_for(label), MAX_ROW_BYTES))
            if found != rows.count:
                raise Damaged(f"{label} has {found:,} rows and should have {rows.count:,}")

    def rows(self, label: str) -> Iterator[list[Any]]:
        width = len(self.manifest.rows[label].columns)
        for number, line in enumerate(self._lines(member_for(label), MAX_ROW_BYTES), 1):
            try:
                row = parse_json(line)
            except Malformed:
                row = None
            if not isinstance(row, list) or len(row) != width:
                raise Damaged(f"row {number} of {label} is not a list of {width} values")
            yield row

    def _manifest(self) -> Manifest:
        content = b"".join(self._lines(MANIFEST, MAX_MANIFEST_BYTES, whole=True))
        document = parse_json(content.removeprefix(b"\xef\xbb\xbf"))
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise Malformed(f'This is not a backup: its manifest lacks "format": "{FORMAT}".')
        check_version(document.get("version"), VERSION)
        try:
            with reading_a_file():
                return validated(Manifest, document)
        except Malformed as error:
            raise Damaged(f"in {MANIFEST}, {error}") from None

    def _lines(self, name: str, limit: int, *, whole: bool = False) -> Iterator[bytes]:
        try:
            member = self._archive.getinfo(self._folder + name)
        except KeyError:
            raise Damaged(f"{name:.80} is missing") from None
        if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Malformed("The zip file has a password or an unusual compression. Zip it anew.")
        try:
            with self._archive.open(member) as file:
                while line := (file.read if whole else file.readline)(limit + 1):
                    if len(line) > limit:
                        what = name if whole else f"A row in {name}"
                        raise TooLarge(f"{what} is over the limit of {limit // 10**6} MB.")
                    yield line
        except (*_ZIP_FAULTS, OSError) as error:
            raise Damaged(f"{name} cannot be unpacked ({error!s:.80})") from None


@contextmanager
def opened(path: Path) -> Iterator[Backup]:
    with path.open("rb") as file:
        start = file.read(4096)
        try:
            archive = ZipFile(file)
        except (*_ZIP_FAULTS, OSError):
            raise Malformed(_what_it_is(start)) from None
        with archive:
            yield Backup(archive)


def is_backup(path: Path) -> bool:
    try:
        with opened(path):
            return True
    except Malformed:
        return False


def _what_it_is(start: bytes) -> str:
    if not start:
        return "The file is empty."
    if start.startswith(b"PK"):
        return "The backup is cut short or damaged. Copy it again."
    if start.startswith(b"SQLite format 3"):
        return (
            "This is a database, not a backup. "
            "Copy it into an empty data folder as gmtools.sqlite3."
        )
    if b"gmtools-table" in start:
        return "This is a table file, not a backup. Choose “Import a table” on the home page."
    return "This is not a backup, which is the zip file that `gmtools backup` writes."
