"""Tells which layout a text has. Once it has seen numbers, it never settles for a plain list."""

import re
from collections.abc import Sequence

from sheets.random_tables.reader.columns import stacked_cells, stacked_words
from sheets.random_tables.reader.fitting import fitted
from sheets.random_tables.reader.fronting import fronted
from sheets.random_tables.reader.grids import read_grid
from sheets.random_tables.reader.headings import heading_of
from sheets.random_tables.reader.lines import TOO_MANY, TOO_WIDE, Line, lines_of
from sheets.random_tables.reader.lists import BULLET, TOO_FEW, read_list
from sheets.random_tables.reader.numbered import entries_of, numbers_of
from sheets.random_tables.reader.numbers import GARBLED
from sheets.random_tables.reader.problems import OR_AMOUNTS, TooLong, Unreadable, gettext_noop
from sheets.random_tables.reader.rows import MAX_ROW_LENGTH, MAX_ROWS, Rows
from sheets.random_tables.reader.weights import read_weights

_SUM = re.compile(r"totals?:?", re.I)
_SIGNED = re.compile(r"[-−–][0-9]")


def read_rows(text: str) -> Rows:
    """Raises `Unreadable`, with a sentence that names the line."""
    lines = lines_of(text)
    if lines and any(lines[-1].cells[1:]) and any(map(_SUM.fullmatch, lines[-1].cells[:2])):
        sentence = gettext_noop("Line %(line)s looks like a spreadsheet’s total. Take it out.")
        raise Unreadable(sentence, line=lines[-1].number)
    table = read_weights(lines) or read_grid(lines) or _numbered(lines) or read_list(lines)
    if len(table.rows) < 2:
        raise Unreadable(TOO_FEW)
    if len(table.rows) > MAX_ROWS:
        raise TooLong(TOO_MANY, limit=f"{MAX_ROWS:,}")
    for row in table.rows:
        if not row.text:
            sentence = gettext_noop("Line %(line)s has a number and nothing after it.")
            raise Unreadable(sentence, OR_AMOUNTS, line=row.line)
        if len(row.text) > MAX_ROW_LENGTH:
            raise Unreadable(TOO_WIDE, line=row.line, limit=f"{MAX_ROW_LENGTH:,}")
    return table


def _numbered(lines: Sequence[Line]) -> Rows | None:
    lines = fronted(lines)
    for at, line in enumerate(lines):
        if GARBLED.match(line.text):
            heading_of(lines[:at])  # which may know a better reason
            sentence = gettext_noop(
                "Line %(line)s: write its numbers as in 3 or 4-6, then a space."
            )
            raise Unreadable(sentence, OR_AMOUNTS, line=line.number)
    found = {at: numbers for at, line in enumerate(lines) if (numbers := numbers_of(line))}
    if any(BULLET.match(line.text) for line in lines[: min(found, default=0)]):
        found = {at: numbers for at, numbers in found.items() if not lines[at].indented}
    if len(found) < 2 and all(numbers.bare and len(lines) > 1 for numbers in found.values()):
        return None
    start, *later = found
    if _counts_its_rows(lines, start, later):
        start = later[0]
    above, body = lines[:start], lines[start:]
    heading = heading_of(above)
    outnumbered = not heading.dice and start > len(found) // 2 + 1 and found[start].bare
    for line in above:
        if outnumbered or _SIGNED.match(line.text):
            sentence = gettext_noop("Line %(line)s has no number that dice can roll. Give it one.")
            raise Unreadable(sentence, OR_AMOUNTS, line=line.number)
    if any(line.cells[1:] for line in body):
        entries = entries_of(stacked_cells(above[-1] if above else None, body), heading)
    else:
        entries = stacked_words(entries_of(body, heading), heading)
    if len(entries) < 2:
        raise Unreadable(TOO_FEW, OR_AMOUNTS)
    return fitted(entries, heading)


def _counts_its_rows(lines: Sequence[Line], start: int, later: list[int]) -> bool:
    """As the title "100 Trinkets" does."""
    if len(later) < 2:
        return False
    title, first, last = (numbers_of(lines[at]) for at in (start, later[0], later[-1]))
    return bool(
        title and first and last and title.bare and (1, title.low) == (first.low, last.high)
    )
