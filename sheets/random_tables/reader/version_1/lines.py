"""From pasted text to lines of cells."""

import csv
import io
import re
from typing import NamedTuple

from rulesets.engine.fields import clean_line

_RULE = re.compile(r"[-=_:|+\s]{3,}|sep=.|```\w*")
_SPAN = r'"?[0-9]{1,4}(?: ?[-–] ?[0-9]{1,4})?"?'
_CSV_ROWS = [
    re.compile(rf"^{_SPAN}([,;])(?![0-9]{{3}}\b)", re.MULTILINE),
    re.compile(rf"(?<![0-9])([,;]){_SPAN}$", re.MULTILINE),
]


class Line(NamedTuple):
    number: int
    cells: list[str]
    indented: bool

    @property
    def text(self) -> str:
        return " · ".join(self.cells)


def lines_of(text: str) -> list[Line]:
    """Without empty lines, empty cells and ruled lines."""
    text = "\n".join(text.lstrip("\ufeff").splitlines())
    lines = []
    for number, cells in _records(text):
        filled = [cell for cell in map(clean_line, cells) if cell]
        if filled and not _RULE.fullmatch(" ".join(filled)):
            lines.append(Line(number, filled, not cells[0][:1].strip()))
    return lines


def _records(text: str) -> list[tuple[int, list[str]]]:
    typed = text.split("\n")
    separator = _separator(text, sum(1 for line in typed if line.strip()))
    plain = [(number, line.split(separator)) for number, line in enumerate(typed, 1)]
    # A spreadsheet quotes a cell that holds a line break. A line of speech keeps its quotes.
    if separator == "|" or (separator not in text and '""' not in text):
        return plain
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
    try:
        return [(reader.line_num, cells) for cells in reader]
    except csv.Error:
        return plain


def _separator(text: str, lines: int) -> str:
    if 2 * text.count("\t") >= lines:
        return "\t"
    if 2 * sum("|" in line for line in text.split("\n")) > lines:
        return "|"
    # "1,Goblin" is a saved spreadsheet, and "1,000 coins" is not.
    for row in _CSV_ROWS:
        found: list[str] = row.findall(text)
        if len(found) > 1 and 2 * len(found) >= lines:
            return found[0]
    return "\t"
