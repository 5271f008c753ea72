"""Reads a deck from any of its file formats, told apart by content, and writes one."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal, TypeAlias

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rulesets.engine.cards import Deck
from rulesets.engine.refusals import Malformed
from sheets.base.text_files import decode
from sheets.decks.formats import delimited, fields, pictures
from sheets.decks.formats.bundle import Bundle, write_bundle
from sheets.decks.formats.document import from_document, to_document
from sheets.decks.formats.limits import (
    MAX_FILE_BYTES,
    MAX_PICTURED_FILE_BYTES,
    DeckError,
    DeckTooLarge,
)
from sheets.decks.formats.rows import NoHeader, deck_from_rows, rows_from_deck

FileFormat: TypeAlias = Literal["json", "csv", "tsv", "xlsx", "zip"]

CONTENT_TYPES: dict[FileFormat, str] = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "tsv": "text/tab-separated-values; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}
_BASE64 = re.compile(rb'"(?:data:[\w/;]{1,40},)?[A-Za-z0-9+/=]{200,}+"')
_PICTURE = gettext_lazy("This file is a picture. A deck is a CSV, TSV, xlsx or JSON file.")
_NOT_DECKS = {
    b"\xd0\xcf\x11\xe0": gettext_lazy(
        "This file is an old or password-protected Excel file. Save it as .xlsx or CSV."
    ),
    b"%PDF": gettext_lazy("This file is a PDF. A deck is a CSV, TSV, xlsx or JSON file."),
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"\x1f\x8b": gettext_lazy("This file is compressed. Unpack it first."),
}


@dataclass(frozen=True)
class Reading:
    deck: Deck
    notes: list[str]  # what was guessed or left out


def name_from(filename: str) -> str:
    return PurePath(filename).stem.replace("_", " ")


def read_deck(
    content: bytes, name: str = "", encoding: str | None = None, kept: Collection[str] = ()
) -> Reading:
    """Gives the whole deck or raises DeckError.

    `name` serves if the file holds none. Its cards may name the pictures that are `kept` elsewhere.
    """
    if len(content) > MAX_PICTURED_FILE_BYTES:
        raise _too_large()
    notes: list[str] = []
    if bundle := Bundle.of(content):
        deck = bundle.with_pictures(_read_file(bundle.deck_file(), name, encoding, notes))
    else:
        deck = _read_file(content, name, encoding, notes)
    return Reading(pictures.checked(deck, notes, kept), notes)


def _too_large() -> DeckTooLarge:
    reason = _("The file is larger than the limit of %(limit)d MB, or %(whole)d MB with pictures.")
    limits = {"limit": MAX_FILE_BYTES // 10**6, "whole": MAX_PICTURED_FILE_BYTES // 10**6}
    return DeckTooLarge(reason % limits)


def _size_without_pictures(content: bytes) -> int:
    start = content.find(b'"pictures"')
    found = _BASE64.finditer(content, start) if start >= 0 else ()
    return len(content) - sum(one.end() - one.start() for one in found)


def _read_file(content: bytes, name: str, encoding: str | None, notes: list[str]) -> Deck:
    if len(content) > MAX_FILE_BYTES and _size_without_pictures(content) > MAX_FILE_BYTES:
        raise _too_large()
    for signature, refusal in _NOT_DECKS.items():
        if content.startswith(signature):
            raise DeckError(str(refusal))
    name = fields.label(name)[:200].strip() or _("Deck")
    if content.startswith(b"PK\x03\x04"):
        from sheets.decks.formats import workbook  # openpyxl takes a quarter of a second to load

        deck = deck_from_rows(workbook.read_rows(content, notes), name, notes)
    else:
        deck = _read_text(content, encoding, name, notes)
    if not deck.cards:
        raise DeckError(_("The file has no cards."))
    return deck


def _read_text(content: bytes, encoding: str | None, name: str, notes: list[str]) -> Deck:
    try:
        text, guess = decode(content, encoding)
    except Malformed as refusal:
        raise DeckError(str(refusal)) from None
    text = text.rstrip("\x1a\0")
    if not text.strip():
        raise DeckError(_("The file is empty."))
    # Chats and editors wrap JSON in a code fence or put a comment above it.
    bare = re.sub(r"\A\s*+(?:(?:```|//).*+\s*+)*+", lambda top: "\n" * top[0].count("\n"), text)
    failure = None
    if bare.lstrip().startswith(("{", "[")):
        try:
            document = json.loads(bare.rstrip().removesuffix("```"), strict=False)
        except json.JSONDecodeError as error:
            failure = _("The JSON is broken at line %(line)d, column %(column)d: %(cause)s.") % {
                "line": error.lineno,
                "column": error.colno,
                "cause": error.msg.removesuffix(" at"),
            }
        except (RecursionError, ValueError):
            failure = _("The JSON is broken at a value that is too long or nested too deeply.")
        else:
            if guess:  # JSON has few letters to judge by, and is meant to be Unicode
                raise DeckError(_("This JSON file is not Unicode text. Save it as UTF-8."))
            return from_document(document, name, notes)
    if guess:
        notes.append(guess)
    try:  # a spreadsheet's title line can start with a bracket too
        return deck_from_rows(delimited.read_rows(text), name, notes)
    except DeckError as error:
        if failure and (isinstance(error, NoHeader) or re.match(r'\s*[\[{]\s*[{"]', bare)):
            raise DeckError(failure) from None
        raise


def write_deck(deck: Deck, file_format: FileFormat) -> bytes:
    """Every format keeps all the words, but a bare spreadsheet only names its pictures."""
    if file_format == "zip":
        return write_bundle(deck, write_deck(deck, "xlsx"))
    if file_format == "json":
        return (json.dumps(to_document(deck), ensure_ascii=False, indent=2) + "\n").encode()
    if file_format == "xlsx":
        from sheets.decks.formats import workbook

        return workbook.write_rows(rows_from_deck(deck))
    return delimited.write_rows(rows_from_deck(deck), "," if file_format == "csv" else "\t")
