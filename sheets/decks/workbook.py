"""Excel's xlsx."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import openpyxl
from django.utils.translation import gettext as _
from openpyxl.styles import Alignment, Font
from openpyxl.utils.escape import unescape

from sheets.decks.limits import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    DeckError,
    DeckTooLarge,
    too_many_rows,
)
from sheets.decks.rows import HEADER_WITHIN, NoHeader, find_header

_MAX_SHEETS = 30
_WIDTHS = {"title": 26, "text": 64, "gm_note": 44, "when": 26, "stats": 24}


def read_rows(content: bytes, notes: list[str]) -> list[list[str]]:
    try:
        _check_archive(content)
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
            return _read(content, notes)
    except DeckError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
        raise DeckError(_("The workbook is damaged. Save it again as .xlsx or CSV.")) from None


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "[Content_Types].xml" not in archive.namelist():
            raise DeckError(_("This is not an Excel workbook. Save it as .xlsx or CSV."))
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            reason = _("The workbook unpacks to more than the limit of %(limit)d MB.")
            raise DeckTooLarge(reason % {"limit": MAX_UNPACKED_BYTES // 10**6})


def _read(content: bytes, notes: list[str]) -> list[list[str]]:
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    tops = {
        sheet.title: list(islice(_rows(sheet), HEADER_WITHIN)) for sheet in sheets[:_MAX_SHEETS]
    }
    decks = [title for title, top in tops.items() if find_header(top) is not None]
    if not decks:
        raise NoHeader(row for top in tops.values() for row in top)
    if decks[1:]:
        note = _("Only the sheet “%(read)s” was read, not: %(others)s.")
        notes.append(note % {"read": decks[0], "others": ", ".join(decks[1:])})
    rows = list(_rows(book[decks[0]]))
    if any(cell.startswith("=") for row in rows for cell in row):
        # A formula gives its result, where the program that saved it stored one.
        results = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for row, computed in zip(rows, _rows(results[decks[0]], unset=None), strict=True):
            row[:] = [old if new is None else new for old, new in zip(row, computed, strict=True)]
    return rows


def _rows(sheet: Any, unset: str | None = "") -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # some programs declare one cell, others a million rows
    for number, cells in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), 1):
        if number <= MAX_ROWS:
            yield [_text(cell, unset) for cell in cells]
        elif any(cell.value is not None for cell in cells) or number > 10 * MAX_ROWS:
            raise too_many_rows()


def _text(cell: Any, unset: str | None) -> str | None:
    match value := cell.value:
        case None:
            return "" if cell.data_type == "str" else unset
        case str():
            return unescape(value)
        case float() if "%" in cell.number_format:
            return f"{value * 100:.12g}%"
        case float():
            return f"{value:.15g}"
        case datetime.datetime():
            return str(value).removesuffix(" 00:00:00")
    return str(value)


def write_rows(rows: Iterable[Sequence[str | int]]) -> bytes:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Cards"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, None if value == "" else value)
            cell.alignment = wrapped
            if value and isinstance(value, str):
                cell.data_type = "s"  # never a formula,
                cell.number_format = "@"  # even after it is edited
            if number == 1:
                cell.font = Font(bold=True)
                sheet.column_dimensions[cell.column_letter].width = _WIDTHS.get(str(value), 13)
    sheet.freeze_panes = "A2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
