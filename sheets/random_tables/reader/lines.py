"""From pasted text to lines of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulesets.engine.fields import clean_line
from sheets.random_tables.reader.markup import words_of
from sheets.random_tables.reader.problems import TooLong, Unreadable, gettext_noop
from sheets.random_tables.reader.rows import MAX_ROW_LENGTH, MAX_ROWS

MAX_LINES = 5 * MAX_ROWS
MAX_LINE_LENGTH = 5 * MAX_ROW_LENGTH
TOO_MANY = gettext_noop("A random table can have %(limit)s rows at most.")
TOO_WIDE = gettext_noop("Line %(line)s is longer than %(limit)s characters.")

_RULE = re.compile(r"[-=_:|+*—─ ]{3,}")
_NO_CONTENT = re.compile(r"sep=.|(?:```|~~~)\w*|\^[\w-]+|<!--.*-->")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad]")
_PIPE = re.compile(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])")  # not the one in [[Page|words]]
_SPAN = r'"?[0-9]{1,4}(?: ?(?:[-–—]|to) ?[0-9]{1,4}|[-+%])?"?'
_NUMBERED_CSV = [
    re.compile(rf"^{_SPAN}(,(?! ?[0-9]{{1,3}}\b)|;(?![0-9]+[-–][0-9]+ ))"),
    re.compile(rf"(?<![0-9])([,;]){_SPAN}$"),
]
_TIGHT = re.compile(r"(?<![0-9])([,;])(?=\S)|([,;])(?=[^\s0-9])")


class Line(NamedTuple):
    number: int
    cells: tuple[str, ...]  # plain words; an empty cell keeps its place
    marked_up: tuple[str, ...]
    indented: bool = False
    after_gap: bool = False
    ruled_off: bool = False  # a ruled line follows, as under a Markdown table's header

    @property
    def text(self) -> str:
        return " · ".join(filter(None, self.cells))

    @property
    def markup(self) -> str:
        return " · ".join(filter(None, self.marked_up))

    def only(self, columns: Iterable[int]) -> "Line":
        kept = [column for column in columns if column < len(self.cells)]
        return self._replace(
            cells=tuple(self.cells[column] for column in kept),
            marked_up=tuple(self.marked_up[column] for column in kept),
        )

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def lines_of(text: str) -> list[Line]:
    """Without empty lines, ruled lines, and empty columns."""
    lines: list[Line] = []
    gap = False
    for number, raw in _records(_typed_lines(text)):
        if not any(raw):
            gap = True
            continue
        marked_up = tuple(cell and clean_line(cell) for cell in raw)
        whole = " ".join(filter(None, marked_up))
        if _RULE.fullmatch(whole):
            if lines and not gap:
                lines[-1] = lines[-1]._replace(ruled_off=True)
        elif _NO_CONTENT.fullmatch(whole) or not any(cells := tuple(map(words_of, marked_up))):
            gap = True
        else:
            lines.append(Line(number, cells, marked_up, raw[0][:1].isspace(), gap))
            gap = False
    if all(line.indented for line in lines):
        lines = [line._replace(indented=False) for line in lines]
    used = sorted({at for line in lines for at, cell in enumerate(line.cells) if cell})
    return [line.only(used[: len(line.cells)]) for line in lines]


def _typed_lines(text: str) -> list[str]:
    typed = _INVISIBLE.sub("", text).splitlines()
    if sum(bool(line.strip()) for line in typed) > MAX_LINES:
        raise TooLong(TOO_MANY, limit=f"{MAX_ROWS:,}")
    for number, line in enumerate(typed, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise Unreadable(TOO_WIDE, line=number, limit=f"{MAX_ROW_LENGTH:,}")
    if all(line.startswith(">") for line in typed if line.strip()):  # a Markdown quotation
        return [line[1:].removeprefix(" ") for line in typed]
    return typed


def _records(typed: list[str]) -> list[tuple[int, list[str]]]:
    separator, text = _separator([line for line in typed if line.strip()]), "\n".join(typed)
    if separator == "|":
        return [(number, _piped(line)) for number, line in enumerate(typed, 1)]
    # A spreadsheet quotes a cell that holds a line break. A line of speech keeps its quotes.
    if separator:
        try:
            return list(_quoted(text, separator))
        except csv.Error:
            return [(number, line.split(separator)) for number, line in enumerate(typed, 1)]
    return [(number, [line]) for number, line in enumerate(typed, 1)]


def _quoted(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
    start = 1
    for cells in reader:
        yield start, cells
        start = reader.line_num + 1


def _piped(line: str) -> list[str]:
    if "|" not in line:
        return [line]
    return [cell.strip() for cell in _PIPE.split(line.strip().removeprefix("|"))]


def _separator(lines: list[str]) -> str:
    if lines and re.fullmatch("sep=[,;]", lines[0].strip()):
        return lines[0][4]
    piped = [line for line in lines if _PIPE.search(line)]
    tabbed = sum("\t" in line.strip() for line in lines)
    if any(map(_RULE.fullmatch, piped)):
        return "|"
    if tabbed and 3 * tabbed >= len(lines):
        return "\t"
    if 2 * len(piped) > len(lines):
        return "|"
    # "1,Goblin" is a saved spreadsheet. "1,000 coins", "5,6 Rope" and "A key, bent" are not.
    for pattern in _NUMBERED_CSV:
        found = [match[1] for line in lines if (match := pattern.search(line))]
        if len(found) > 1 and 2 * len(found) >= len(lines):
            return found[0]
    tight = [match[0] for line in lines if (match := _TIGHT.search(line))]
    if len(tight) > 1 and len(set(tight)) == 1 and all(tight[0] in line for line in lines):
        return tight[0]
    return ""
