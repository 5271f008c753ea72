"""Tells what kind of file it is by its contents, and reads it."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any

from django.utils.translation import gettext as _

from rulesets.engine.refusals import Malformed, TooLarge
from sheets.adventures.files.archive import read_zip
from sheets.adventures.files.imported import MAX_FILE_BYTES, MAX_JSON_BYTES, Imported
from sheets.adventures.files.maps import is_map, is_picture, read_map, read_picture
from sheets.adventures.files.roll_tables import read_foundry
from sheets.adventures.files.text import text_of
from sheets.random_tables.reader.foundry import is_roll_table

# Whether the data is of this kind, and how to read it.
JSON_READERS: list[tuple[Callable[[Any], bool], Callable[[Any], Imported]]] = [
    (is_roll_table, read_foundry),
    (is_map, read_map),
]
_JSON_SUFFIXES = (".json", ".dd2vtt", ".df2vtt", ".uvtt")
_OPENS_AS_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"')


def read_file(name: str, content: bytes) -> Imported:
    """Raises Malformed, with a sentence that names the cause."""
    path = PureWindowsPath(name)  # which knows both kinds of slash
    title = " ".join(re.sub("[-_]", " ", path.stem).split())
    title = title[:1].upper() + title[1:]
    if not content.strip():
        raise Malformed(_("The file is empty."), field="file")
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")) or path.suffix.lower() == ".zip":
        _check_size(content, MAX_FILE_BYTES)
        return read_zip(content, title)
    if content.startswith(b"%PDF-"):
        reason = _("This is a PDF. Open it, copy the adventure’s text, and paste that instead.")
        raise Malformed(reason, field="file")
    if is_picture(path, content):
        return read_picture(content, title)
    if _OPENS_AS_JSON.match(content) or path.suffix.lower() in _JSON_SUFFIXES:
        imported = _read_json(content)
        return replace(imported, title=imported.title or title)
    text, warnings = text_of(content)
    return Imported(text, warnings=warnings, title=title)


def _check_size(content: bytes, limit: int) -> None:
    if len(content) > limit:
        reason = _("A file of this kind can be %(megabytes)s MB at most.")
        raise TooLarge(reason % {"megabytes": limit // 10**6}, field="file")


def _read_json(content: bytes) -> Imported:
    _check_size(content, MAX_JSON_BYTES)
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        reason = _("This JSON file is damaged or cut short, at line %(line)s.")
        raise Malformed(reason % {"line": error.lineno}, field="file") from None
    except (ValueError, RecursionError):
        raise Malformed(_("This is not a JSON file that can be read."), field="file") from None
    for recognises, read in JSON_READERS:
        if recognises(data):
            return read(data)
    raise Malformed(
        _("This JSON file is not a table or a map of a kind that can be read."), field="file"
    )
