"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TypeAlias

from django.utils.translation import gettext as _

from sheets.decks.formats.limits import MAX_COLUMNS, MAX_ROWS, DeckError, too_many_rows
from sheets.decks.formats.rows import HEADER_WITHIN, NoHeader, columns_in, find_header, in_row

HeaderFinder: TypeAlias = Callable[[Sequence[Sequence[str]]], int | None]

_SEPARATORS = ",;\t|"
# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")
# Text copied from a spreadsheet has quotes round its cells of several lines, and round no others.
_TABBED_CELL = re.compile(
    r'(?<![^\t\r\n]) *+(?:(?P<quoted>"(?:[^"]++|"")*+") *+(?![^\t\r\n])|"[^\t\r\n]*)'
)


def read_rows(text: str, find: HeaderFinder = find_header) -> list[list[str]]:
    separator = _find_separator(text, find)
    if separator == "\t":
        rows = _parse(_TABBED_CELL.sub(_quoted_properly, text), separator)
        _check_no_row_is_swallowed(rows)
    else:
        try:
            rows = _parse(text, separator)
        except DeckError:
            rows = _parse(re.sub(rf'" +(?=[{separator}\r\n]|\Z)', '"', text), separator)
    return [[_unguard(cell) for cell in row] for row in rows]


def _quoted_properly(cell: re.Match[str]) -> str:
    return cell["quoted"] or '"' + cell[0].replace('"', '""') + '"'


def _check_no_row_is_swallowed(rows: list[list[str]]) -> None:
    """A quotation mark that opens a cell may be closed by an inch mark some rows further on."""
    for number, row in enumerate(rows, 1):
        if any("\t" in cell and len(cell.splitlines()) > 1 for cell in row):
            cause = _("a quotation mark opens a cell that runs over other cells and rows")
            raise DeckError(in_row(number, cause))


def _find_separator(text: str, find: HeaderFinder) -> str:
    lines = [line[:5_000] for line in islice(io.StringIO(text, newline=None), HEADER_WITHIN)]
    tops = {mark: [line.split(mark) for line in lines] for mark in _SEPARATORS}
    headers = {mark: at for mark, rows in tops.items() if (at := find(rows)) is not None}
    if not headers:
        raise NoHeader(row for rows in tops.values() for row in rows)
    return min(headers, key=lambda at: (headers[at], -len(columns_in(tops[at][headers[at]]))))


def _parse(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    rows: list[list[str]] = []
    try:
        for row in reader:
            rows.append(row[:MAX_COLUMNS])
            if len(rows) > MAX_ROWS:
                raise too_many_rows()
    except csv.Error as error:
        cause = (
            _("a cell is far too long, or its quotation mark is never closed")
            if "limit" in str(error)
            else _('a quotation mark is not closed, or one inside a cell is not doubled ("")')
        )
        raise DeckError(in_row(len(rows) + 1, cause)) from None
    return rows


def write_rows(rows: Iterable[Sequence[str | int]], separator: str) -> bytes:
    out = io.StringIO()
    # With every cell quoted, a spreadsheet that expects another separator cannot find a formula
    # in the middle of one.
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_guard(cell) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")  # Excel needs the mark to recognise UTF-8


def _guard(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _unguard(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
