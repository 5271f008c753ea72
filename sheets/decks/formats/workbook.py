"""Excel's xlsx."""

import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import openpyxl
from django.utils.translation import gettext as _
from openpyxl.styles import Alignment, Font

from sheets.decks.formats.delimited import HeaderFinder
from sheets.decks.formats.limits import DeckError, DeckTooLarge
from sheets.decks.formats.rows import HEADER_WITHIN, NoHeader, find_header
from sheets.decks.formats.worksheets import Workbook, Worksheet

_ROWS_NAMED = 10
_WIDTHS = {
    "title": 26,
    "name": 26,
    "description": 64,
    "text": 64,
    "gm_note": 44,
    "when": 26,
    "stats": 24,
}


def read_rows(
    content: bytes, notes: list[str], find: HeaderFinder = find_header
) -> list[list[str]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about parts that we do not read
            return _read(content, notes, find)
    except DeckError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
        raise DeckError(_("The workbook is damaged. Save it again as .xlsx or CSV.")) from None


def _read(content: bytes, notes: list[str], find: HeaderFinder) -> list[list[str]]:
    sheets, tops = Workbook(content).sheets(), []
    for sheet in sheets:
        tops += sheet.read(HEADER_WITHIN)[:HEADER_WITHIN]
        if find(sheet.rows) is not None:
            break
    else:
        raise NoHeader(tops)
    rows = sheet.read()
    if hidden := sheet.hidden_rows:
        numbers = ", ".join(map(str, hidden[:_ROWS_NAMED])) + "…" * (len(hidden) > _ROWS_NAMED)
        notes.append(_("Hidden rows were read too: %(rows)s.") % {"rows": numbers})
    if others := ", ".join(_other_sheets(sheets, find)):
        note = _("Only the sheet “%(read)s” was read, not: %(others)s.")
        notes.append(note % {"read": sheet.title, "others": others})
    return rows


def _other_sheets(sheets: Iterator[Worksheet], find: HeaderFinder) -> Iterator[str]:
    with suppress(DeckTooLarge):  # a large sheet further on does not spoil the deck
        for sheet in sheets:
            if find(sheet.read(HEADER_WITHIN)) is not None:
                yield sheet.title


def write_rows(rows: Iterable[Sequence[str | int]], title: str = "Cards") -> bytes:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = title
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
