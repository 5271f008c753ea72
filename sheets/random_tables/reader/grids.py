"""A grid: one roll picks the row, and another the column."""

import re
from collections.abc import Sequence

from sheets.random_tables.reader.fitting import Entry, fitted
from sheets.random_tables.reader.headings import heading_of
from sheets.random_tables.reader.lines import TOO_MANY, Line
from sheets.random_tables.reader.numbers import only_numbers
from sheets.random_tables.reader.problems import TooLong, Unreadable, gettext_noop
from sheets.random_tables.reader.rows import MAX_ROWS, Row, Rows

_SPACED_HEADER = re.compile(r"[0-9]?d[0-9]+(?: [0-9]+(?:[-–][0-9]+)?){2,}", re.I)


def read_grid(lines: Sequence[Line]) -> Rows | None:
    for line in lines[:3]:
        if _SPACED_HEADER.fullmatch(line.text):
            sentence = gettext_noop("Line %(line)s heads a grid. Part its cells with tabs or |.")
            raise Unreadable(sentence, line=line.number)
    start = next((at for at, line in enumerate(lines) if only_numbers(line.cell(0))), 0)
    if not start:
        return None
    header, body = lines[start - 1], lines[start:]
    tops = {at: only_numbers(cell) for at, cell in enumerate(header.cells) if at and cell}
    across = [Entry(numbers, str(at), "", header.number) for at, numbers in tops.items() if numbers]
    if len(across) < 2 or len(across) < len(tops):
        return None
    if len(across) * len(body) > MAX_ROWS:
        raise TooLong(TOO_MANY, limit=f"{MAX_ROWS:,}")
    down = []
    for at, line in enumerate(body):
        numbers = only_numbers(line.cell(0))
        if numbers is None or {c for c, cell in enumerate(line.cells) if c and cell} != tops.keys():
            raise Unreadable(
                gettext_noop("Line %(line)s of the grid needs a number and %(count)s results."),
                line=line.number,
                count=len(tops),
            )
        down.append(Entry(numbers, str(at), "", line.number))
    heading = heading_of([*lines[: start - 1], header.only([0])])
    side, top = fitted(down, heading), fitted(across, heading)
    rows = []
    for row in side.rows:
        line = body[int(row.text)]
        for column in top.rows:
            cell = line.only([int(column.text)])
            totals, span = row.totals + column.totals, f"{row.span} / {column.span}"
            chance = row.chance * column.chance
            rows.append(Row(totals, span, chance, cell.text, cell.markup, row.line))
    return Rows(side.throws + top.throws, rows, heading.text)
