"""Our own file: a zip of the Markdown, its pictures and its maps. Nothing is unpacked to disk."""

import io
import re
import struct
import zlib
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from rulesets.engine.refusals import Malformed, TooLarge
from sheets.adventures.files.imported import (
    MAX_FILE_BYTES,
    MAX_PICTURES,
    Imported,
    MapFile,
    picture_for,
)
from sheets.adventures.files.text import MOST_TEXT_BYTES, text_of, too_much_text
from sheets.adventures.reader.stretches import find_pictures
from sheets.base import uploads
from sheets.base.file_names import file_stem

TEXT_NAME = "adventure.md"
MAPS = "maps/"
MAX_ENTRIES = 2_000
_TEXTS = (".md", ".markdown", ".txt")
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".heic", ".heif")
_SAFE_PATH = re.compile(r"(?:\w[\w .-]{0,99}/){0,5}\w[\w .-]{0,99}")
_DAMAGED = (
    BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    NotImplementedError,
    struct.error,
    OverflowError,
)


def write_zip(adventure: Imported) -> bytes:
    """The same adventure always gives the same bytes."""
    text, members = adventure.text, {}
    for number, (address, content) in enumerate(adventure.pictures.items(), 1):
        name = address
        if (
            not _SAFE_PATH.fullmatch(name)
            or not name.lower().endswith(_PICTURES)
            or name.startswith(MAPS)
        ):
            suffix = (
                path.suffix if (path := PurePosixPath(address)).suffix in _PICTURES else ".webp"
            )
            name = f"pictures/{number}-{file_stem(path.stem)[:40]}{suffix}"
            for old, new in (
                ("](%s)", "](%s)"),
                ('](%s "', '](%s "'),
                ("](<%s>", "](<%s>"),
                ("![[%s]]", "![](%s)"),
            ):
                text = text.replace(old % address, new % name)
        members[name] = content
    for number, (name, content) in enumerate(adventure.maps, 1):
        usable = _SAFE_PATH.fullmatch(name) and MAPS + name not in members
        members[MAPS + (name if usable else f"{number}-{file_stem(name)[:40]}")] = content
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in {TEXT_NAME: text.encode(), **members}.items():
            method = ZIP_STORED if name.lower().endswith(_PICTURES) else ZIP_DEFLATED
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, method)
    return packed.getvalue()


def read_zip(content: bytes, title: str) -> Imported:
    if content.count(b"PK\x01\x02") > MAX_ENTRIES:  # before any time goes into listing them
        reason = _("A zip can hold %(limit)s files at most.")
        raise TooLarge(reason % {"limit": f"{MAX_ENTRIES:,}"}, field="file")
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            return _contents(archive, title)
    except _DAMAGED:
        raise Malformed(_("This zip is damaged or cut short."), field="file") from None


def _contents(archive: ZipFile, title: str) -> Imported:
    entries = {
        name: entry
        for entry in archive.infolist()
        if not (name := entry.filename.replace("\\", "/").removeprefix("./")).endswith("/")
        and not re.search(r"(?:^|/)(?:\.|__MACOSX/)|^/|^\w:", name)
    }
    if sum(entry.file_size for entry in entries.values()) > MAX_FILE_BYTES:
        reason = _("A zip can hold %(megabytes)s MB at most once it is unpacked.")
        raise TooLarge(reason % {"megabytes": MAX_FILE_BYTES // 10**6}, field="file")
    name = _text_among(list(entries))
    if entries[name].file_size > MOST_TEXT_BYTES:
        raise too_much_text()
    text, warnings = text_of(_unpacked(archive, entries.pop(name)))
    folder = name[: name.rfind("/") + 1]
    entries = {path.removeprefix(folder): entry for path, entry in entries.items()}
    images = {path: path for path in entries if path.lower().endswith(_PICTURES)}
    addresses = list(dict.fromkeys(one.picture.name for one in find_pictures(text, 0, len(text))))
    shown = {one: path for one in addresses[:MAX_ENTRIES] if (path := picture_for(one, images))}
    maps = [path for path in entries if path.startswith(MAPS) and path not in shown.values()]
    shown |= {path: path for path in images.keys() - shown.values() - set(maps)}
    if len(shown) > MAX_PICTURES:
        reason = _("An adventure can have %(limit)s pictures at most, and this has %(count)s.")
        raise TooLarge(reason % {"limit": MAX_PICTURES, "count": len(shown)}, field="file")
    unpacked = {path: _unpacked(archive, entries[path]) for path in {*shown.values(), *maps}}
    for path in shown.values():
        uploads.check_size(unpacked[path])
    if others := [path for path in entries if path not in unpacked]:
        warning = _("These files in the zip were left out: %(names)s.")
        warnings.append(warning % {"names": ", ".join(others[:10])[:300]})
    pictures = {address: unpacked[shown[address]] for address in sorted(shown)}
    map_files = [MapFile(path.removeprefix(MAPS), unpacked[path]) for path in maps]
    return Imported(text, pictures, tuple(map_files), warnings, title)


def _text_among(names: list[str]) -> str:
    texts = [name for name in names if name.lower().endswith(_TEXTS)]
    ours = [name for name in texts if name.rpartition("/")[2].lower() == TEXT_NAME]
    likely = [name for name in texts if not re.search(r"(?:^|/)(?:readme|licen[cs]e)", name, re.I)]
    if len(chosen := ours or likely or texts) == 1:
        return chosen[0]
    if "word/document.xml" in names or "content.xml" in names:
        reason = _("This is a word processor’s file. Copy its text and paste that instead.")
    elif chosen:
        reason = _("This zip has several texts. Name the adventure’s own adventure.md.")
    else:
        reason = _("This zip has no Markdown or text file in it.")
    raise Malformed(reason, field="file")


def _unpacked(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.flag_bits & 1:
        raise Malformed(_("This zip has a password. Save it without one."), field="file")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack with no bound
        raise Malformed(_("This zip is packed in an unusual way. Use Deflate."), field="file")
    with archive.open(entry) as member:
        return member.read(entry.file_size + 1)
