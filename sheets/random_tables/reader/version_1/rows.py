"""From lines to rows, each with the totals that pick it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from sheets.random_tables.reader.version_1.dice import USUAL_SIDES, TableDice, named_in, spanning
from sheets.random_tables.reader.version_1.lines import Line, lines_of

MAX_ROWS = 1000
MAX_ROW_LENGTH = 1000

_BULLET = re.compile(r"(?:[-*+–—·>] |[•◦▪▫●○■□‣⁃∙\uf0b7\uf0a7] ?|-(?=[^\W\d]))(?:· )?(?:\[ \] )?")
_LETTER = re.compile(r"\(?[a-z][.)] ")
_NUMBER = re.compile(
    r"[(\[*#]{0,2}(?P<low>[0-9]{1,4})"
    r"(?: ?(?:[-‐‑‒–—−]|to|\.\.) ?(?P<high>[0-9]{1,4})(?![0-9]*d[0-9])"
    r"|(?P<up>\+| or (?:more|higher)))?"
    r"(?:(?P<mark>[.):\]*]{1,3}(?![0-9])(?: ·)?| ?[-–—=·:] |$)| )"
)


class Row(NamedTuple):
    low: int
    high: int
    text: str
    line: int


class Rows(NamedTuple):
    dice: TableDice
    rows: list[Row]
    heading: str  # the lines above the rows


class Refused(Exception):
    pass


def read_rows(text: str) -> Rows | None:
    """None for a text that could not be rolled on."""
    lines = lines_of(text)
    if len(lines) > 5 * MAX_ROWS:
        return None
    try:
        table = _in_two_columns(lines) or _numbered(lines) or _numbers_last(lines) or _listed(lines)
    except (Refused, IndexError):  # it failed on grids
        return None
    whole = all(0 < len(row.text) <= MAX_ROW_LENGTH for row in table.rows)
    return table if whole and 2 <= len(table.rows) <= MAX_ROWS else None


def _in_two_columns(lines: Sequence[Line]) -> Rows | None:
    """Books set 1 to 10 beside 11 to 20."""
    if not any(len(line.cells) >= 4 and _NUMBER.fullmatch(line.cells[2]) for line in lines):
        return None
    pairs = [
        line._replace(cells=line.cells[at : at + 2])
        for line in lines
        for at in range(0, len(line.cells), 2)
    ]
    with suppress(Refused):  # the third column is a price, perhaps
        return _numbered(pairs)
    return None


def _numbers_last(lines: Sequence[Line]) -> Rows | None:
    """The dice in the last column. With no range and no dice named, they may be prices."""
    marks = [_NUMBER.fullmatch(line.cells[-1]) for line in lines if line.cells[1:]]
    ranged = any(mark and mark["high"] for mark in marks)
    if not marks or not (ranged or named_in(lines[0].cells[-1])):
        return None
    with suppress(Refused):
        return _numbered([one._replace(cells=one.cells[-1:] + one.cells[:-1]) for one in lines])
    return None


def _numbered(lines: Sequence[Line]) -> Rows | None:
    """None if the numbers are amounts, as in "3 torches", and not the faces of a die."""
    marks = {line.number: mark for line in lines if (mark := _NUMBER.match(line.text))}
    if len(marks) < 2:
        return None
    start = next(at for at, line in enumerate(lines) if line.number in marks)
    heading, body = " ".join(line.text for line in lines[:start]), lines[start:]
    if all(_NUMBER.fullmatch(line.text) for line in body) and not named_in(heading):
        return None  # a list of plain numbers
    punctuated = sum(bool(mark["mark"]) for mark in marks.values())
    ranged = sum(bool(mark["mark"] or mark["high"]) for mark in marks.values())
    surely = 2 * punctuated > len(marks) or (2 * ranged > len(body) and start < len(marks))
    try:
        table = _table(_rows_of(body, named_in(heading)), heading)
    except Refused:
        if surely or (named_in(heading) and len(marks) == len(body) > 3):
            raise
        return None
    like_a_die = table.rows[0].low <= 1 or len(table.rows) > 4 or named_in(heading)
    return table if surely or (like_a_die and 2 * start <= len(marks) + 1) else None


def _rows_of(lines: Sequence[Line], dice: TableDice | None) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        if mark := _NUMBER.match(line.text):
            low, high = _span(mark, dice, first=not rows)
            if high < low:
                raise Refused
            rows.append(Row(low, high, line.text[mark.end() :].strip(), line.number))
        elif line.indented or line.text[0].islower() or not rows[-1].text:
            rows[-1] = _continued(rows[-1], line)
        else:
            raise Refused
    if all((row.low, row.high) == (1, 1) for row in rows):  # as Markdown allows
        return [row._replace(low=at, high=at) for at, row in enumerate(rows, 1)]
    return sorted(rows)


def _continued(row: Row, line: Line) -> Row:
    return row._replace(text=f"{row.text} {line.text}".strip())


def _span(mark: re.Match[str], dice: TableDice | None, *, first: bool) -> tuple[int, int]:
    low, top = int(mark["low"]), mark["high"] or mark["low"]
    if mark["up"]:
        usual = next((sides for sides in USUAL_SIDES if sides >= low), low)
        return low, max(low, dice.totals[-1]) if dice else usual
    if int(top) == 0 and (low or not first):  # dice show 100 as 00, and 10 as 0
        return low or 10 ** len(top), 10 ** len(top)
    return low, int(top)


def _table(rows: list[Row], heading: str) -> Rows:
    low, high = rows[0].low, max(row.high for row in rows)
    dice = named_in(heading)
    if dice is None or (dice.totals[0], dice.totals[-1]) != (low, high):
        dice = spanning(low, high)
    for row, following in pairwise(rows):
        if following.low <= row.high:
            raise Refused
        between = range(row.high + 1, following.low)
        if next((total for total in between if total in dice.totals), None):
            raise Refused
    return Rows(dice, rows, heading)


def _listed(lines: Sequence[Line]) -> Rows:
    """Rows with no numbers, which are equally likely unless a heading names dice that fit."""
    heading = ""
    if len(lines) > 1 and _is_heading(lines[0], lines[1:]):
        heading, lines = lines[0].text, lines[1:]
    if len(lines) == 1:
        (line,) = lines
        parts = line.cells if line.cells[1:] else line.text.split(";" if ";" in line.text else ",")
        lines = [line._replace(cells=[part.strip()]) for part in parts if part.strip()]
    marker = _LETTER if all(_LETTER.match(line.text) for line in lines) else _BULLET
    rows: list[Row] = []
    bulleted = False
    for line in lines:
        bullet = marker.match(line.text)
        if bulleted and line.indented and not bullet:
            rows[-1] = _continued(rows[-1], line)
        elif text := line.text[bullet.end() if bullet else 0 :]:
            rows.append(Row(0, 0, text, line.number))
            bulleted = bool(bullet)
    dice = named_in(heading)
    if dice is None or len(dice.totals) != len(rows):
        dice = spanning(1, len(rows))
    numbered = zip(rows, dice.totals, strict=True)
    return Rows(dice, [row._replace(low=total, high=total) for row, total in numbered], heading)


def _is_heading(first: Line, others: Sequence[Line]) -> bool:
    if _BULLET.match(first.text):
        return False
    if first.text.startswith("#") or first.text.endswith(":") or _BULLET.match(others[0].text):
        return True
    if (dice := named_in(first.text)) and len(dice.totals) == len(others):
        return True
    close_together = others[-1].number - others[0].number < len(others)
    return len(others) > 1 and close_together and others[0].number > first.number + 1
