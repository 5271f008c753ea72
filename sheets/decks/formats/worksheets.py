"""The cells of an xlsx file, as Excel shows them.

`openpyxl.load_workbook` builds an object for every style, rule and merged cell, which takes minutes
for a file of a few kilobytes. So its readers are called one by one, for the parts that a deck
needs, and each part is measured first.
"""

import io
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from django.utils.translation import gettext as _
from openpyxl.cell.rich_text import TextBlock
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml import functions as xml
from openpyxl.xml.constants import ARC_CONTENT_TYPES, ARC_STYLE

from sheets.decks.formats import number_formats
from sheets.decks.formats.cells import Cell
from sheets.decks.formats.emphasis import Run
from sheets.decks.formats.limits import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    MAX_WORKBOOK_ELEMENTS,
    DeckError,
    DeckTooLarge,
    too_many_rows,
)

_MAX_SHEETS = 30
_MAX_CHARACTERS = 10_000_000  # a text is stored once, however many cells show it
# Excel shows these two in the order of the reader's country, which the file does not name.
_FORMATS = {**BUILTIN_FORMATS, 14: "yyyy-mm-dd", 22: "yyyy-mm-dd h:mm"}


def _too_much() -> DeckTooLarge:
    reason = _(
        "The workbook has more than the limit of %(limit)s cells, values and styles, empty cells "
        "included. Copy the cards to a new workbook, or save them as CSV."
    )
    return DeckTooLarge(reason % {"limit": f"{MAX_WORKBOOK_ELEMENTS:,}"})


class _MeasuredArchive(zipfile.ZipFile):
    left = MAX_WORKBOOK_ELEMENTS
    weight = 1  # how slowly the next part is read, beside a sheet

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        with super().open(name) as member:
            part = member.read(MAX_UNPACKED_BYTES)
        elements = part.count(b"<") - part.count(b"</") + len(part) // 200
        if elements * self.weight > self.left:
            raise _too_much()
        self.left -= elements * self.weight
        return io.BytesIO(part)


class Workbook:
    def __init__(self, content: bytes) -> None:
        self.archive = archive = _MeasuredArchive(io.BytesIO(content))
        if ARC_CONTENT_TYPES not in archive.namelist():
            raise DeckError(_("This is not an Excel workbook. Save it as .xlsx or CSV."))
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            reason = _("The workbook unpacks to more than the limit of %(limit)d MB.")
            raise DeckTooLarge(reason % {"limit": MAX_UNPACKED_BYTES // 10**6})
        reader: Any = ExcelReader(io.BytesIO(content), keep_links=False, rich_text=True)
        reader.archive, archive.weight = archive, 10
        reader.read_manifest()
        reader.read_workbook()
        self.paths: dict[str, str] = {
            sheet.name: relation.target
            for sheet, relation in list(reader.parser.find_sheets())
            if sheet.state == "visible" and "chartsheet" not in relation.Type
        }
        archive.weight = 2
        reader.read_strings()
        self.formats = self._formats()
        archive.weight = 1
        self.strings = [_text(string) for string in reader.shared_strings]
        self.epoch = reader.wb.epoch

    def sheets(self) -> Iterator["Worksheet"]:
        for title, path in list(self.paths.items())[:_MAX_SHEETS]:
            yield Worksheet(self, title, path)

    def _formats(self) -> dict[int, str]:
        """The number format of each style."""
        if ARC_STYLE not in self.archive.namelist():
            return {}
        styles = xml.fromstring(self.archive.read(ARC_STYLE))
        own = styles.iterfind("{*}numFmts/{*}numFmt")
        codes = _FORMATS | {int(one.attrib["numFmtId"]): one.get("formatCode", "") for one in own}
        used = styles.iterfind("{*}cellXfs/{*}xf")
        return {at: codes.get(int(one.get("numFmtId", 0)), "") for at, one in enumerate(used)}


class Worksheet:
    def __init__(self, book: Workbook, title: str, path: str) -> None:
        self.book, self.title = book, title
        self.hidden_rows: list[int] = []
        self.rows: list[list[str]] = []
        self._merged: list[str] = []
        self._characters = 0
        source = book.archive.open(path)
        self._parser: Any = WorkSheetParser(source, book.strings, data_only=True, rich_text=True)
        self._elements = xml.iterparse(source)

    def read(self, until_row: int | None = None) -> list[list[str]]:
        """Goes on from where it stopped."""
        for _event, element in self._elements:
            if element.tag.endswith("}mergeCell"):
                self._merged.append(element.get("ref"))
            elif element.tag.endswith("}row"):
                self._add_row(element)
                element.clear()
                if until_row and len(self.rows) >= until_row:
                    return self.rows
        self._fill_merged()
        return self.rows

    def _add_row(self, element: Any) -> None:
        number, cells = self._parser.parse_row(element)
        row: list[str] = [""] * MAX_COLUMNS
        for source, cell in zip(element, cells, strict=True):
            if cell["column"] <= MAX_COLUMNS and len(source):
                row[cell["column"] - 1] = self._counted(self._shown(cell, source))
        if not any(row):
            return
        if number > MAX_ROWS:
            raise too_many_rows()
        self.rows += [[]] * (number - len(self.rows))
        self.rows[number - 1] = row
        if element.get("hidden") in ("1", "true"):
            self.hidden_rows.append(number)

    def _shown(self, cell: dict[str, Any], source: Any) -> str:
        match value := cell["value"]:
            case None if cell["data_type"] != "str" and source.find("{*}f") is not None:
                formula = Cell(f"={source.findtext('{*}f')}")
                formula.uncalculated = True
                return formula
            case None:
                return ""
            case Cell():
                return value
            case bool():
                return str(value).upper()
            case int() | float():
                number_format = self.book.formats.get(cell["style_id"] or 0, "")
                try:
                    number = Cell(number_formats.shown(value, number_format, self.book.epoch))
                except (ArithmeticError, ValueError):  # Excel fills such a cell with #
                    number = Cell("#NUM!")
                number.number = number_formats.plain(value)
                return number
            case str() | list() | tuple():
                return _text(value)
        return str(value).removesuffix(" 00:00:00")

    def _counted(self, text: str) -> str:
        self._characters += len(text)
        if self._characters > _MAX_CHARACTERS:
            reason = _("The workbook’s cells hold more than the limit of %(limit)s characters.")
            raise DeckTooLarge(reason % {"limit": f"{_MAX_CHARACTERS:,}"})
        return text

    def _fill_merged(self) -> None:
        """A cell merged down several rows belongs to each that has something of its own."""
        left = MAX_WORKBOOK_ELEMENTS
        while self._merged:
            column, top, _right, bottom = range_boundaries(self._merged.pop())
            if not (column and top) or column > MAX_COLUMNS:
                continue
            rows = self.rows[top - 1 : bottom]
            if (left := left - len(rows)) < 0:
                raise _too_much()
            for row in filter(None, rows[1:] if rows and rows[0] else ()):
                row[column - 1] = self._counted(rows[0][column - 1])


def _text(value: Any) -> Cell:
    """From a string, or from the parts of one that has several fonts."""
    runs = [
        Run(unescape(part.text or ""), bool(part.font.b), bool(part.font.i))
        if isinstance(part, TextBlock)
        else Run(unescape(part or ""))
        for part in ([value] if isinstance(value, str) else value)
    ]
    cell = Cell("".join(run.text for run in runs))
    if any(run.bold or run.italic for run in runs):
        cell.runs = runs
    return cell
